package io.github.aztopo.text;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Optional;

/** A pattern in which {@code *} is any text and letter case is ignored. It never backtracks. */
public final class Glob {
  private final List<String> literals;

  private Glob(List<String> literals) {
    this.literals = literals;
  }

  /** The pattern. */
  public static Glob of(String pattern) {
    return new Glob(Splitter.on('*').splitToList(Names.fold(pattern)));
  }

  /** Whether the whole of a name fits, however its {@linkplain Holes holes} are filled. */
  public boolean matches(String name) {
    return fits(literals, Names.fold(name));
  }

  /** Whether the whole of a name fits. Empty if that depends on a hole in the name. */
  public Optional<Boolean> test(String name) {
    boolean certain = matches(name);
    return certain || !Holes.in(name)
        ? Optional.of(certain)
        : Holes.unlessImpossible(Holes.knownParts(Names.fold(name)), literals);
  }

  /** Whether a text is these literals, in order, with anything between them. */
  static boolean fits(List<String> literals, String text) {
    int last = literals.size() - 1;
    if (last == 0 || !text.startsWith(literals.get(0))) {
      return text.equals(literals.get(0));
    }
    int position = literals.get(0).length();
    for (String literal : literals.subList(1, last)) {
      position = text.indexOf(literal, position);
      if (position < 0) {
        return false;
      }
      position += literal.length();
    }
    return text.length() - position >= literals.get(last).length()
        && text.endsWith(literals.get(last));
  }
}
