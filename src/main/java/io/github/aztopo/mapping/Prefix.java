package io.github.aztopo.mapping;

import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Glob;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import org.jspecify.annotations.Nullable;

/** The start of a name in whole words or, if it holds {@code *}, a glob over the raw name. */
final class Prefix {
  final String text;

  /** The normalised text that every matching name starts with. */
  final String head;

  /** How many characters it pins down, which decides the longest prefix. */
  final int length;

  private final @Nullable Glob glob;

  private Prefix(String text) {
    int star = text.indexOf('*');
    this.text = text;
    this.head = Words.normalise(star < 0 ? text : text.substring(0, star));
    this.length = text.replace("*", "").length();
    this.glob = star < 0 ? null : Glob.of(text);
  }

  static Prefix of(String text) {
    if (text.isBlank()) {
      throw new InputException("A prefix cannot be empty. To take every name, write *.");
    }
    return new Prefix(text);
  }

  /** Equal for two spellings of one prefix. */
  String identity() {
    return glob == null ? head : Names.fold(text);
  }

  boolean matches(String name) {
    return matches(name, Words.normalise(name));
  }

  boolean matches(String name, String normalised) {
    return glob == null
        ? normalised.startsWith(head) && Words.endAt(normalised, length)
        : glob.matches(name);
  }

  /**
   * Whether a name that does not {@linkplain #matches match} for certain could, once its holes are
   * filled.
   */
  boolean couldMatch(String name) {
    if (glob != null) {
      return glob.test(name).orElse(true);
    }
    // A hole right after the prefix could continue its last word or end it.
    return Holes.in(name) && head.startsWith(Words.normalise(Holes.knownPrefix(name)));
  }

  String failure() {
    return glob == null ? "does not start with the whole words " + text : "does not fit " + text;
  }
}
