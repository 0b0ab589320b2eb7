package io.github.aztopo.mapping;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Glob;
import io.github.aztopo.text.Holes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pattern over whole names, such as {@code vm-{tier}-*}. It works out every position that each
 * part can start at, so it never backtracks and can tell when a name fits in two ways.
 */
final class NamePattern {
  private static final int MAX_LENGTH = 1_000;

  private enum Kind {
    LITERAL,
    CAPTURE,
    ANY
  }

  private record Part(Kind kind, String text) {}

  private final String text;
  private final List<Part> parts = new ArrayList<>();
  private final Set<String> captures = new LinkedHashSet<>();

  private NamePattern(String text) {
    this.text = text;
  }

  static NamePattern parse(String text) {
    if (text.isBlank() || text.length() > MAX_LENGTH) {
      throw new InputException(
          "A pattern has 1 to " + MAX_LENGTH + " characters. Write one such as vm-{tier}-*.");
    }
    NamePattern pattern = new NamePattern(text);
    int position = 0;
    while (position < text.length()) {
      position = pattern.readPart(position);
    }
    return pattern;
  }

  private int readPart(int start) {
    if (text.charAt(start) == '*') {
      parts.add(new Part(Kind.ANY, ""));
      return start + 1;
    }
    int special = CharMatcher.anyOf("{}*").indexIn(text, start + 1);
    int end = special < 0 ? text.length() : special;
    if (text.charAt(start) != '{' && text.charAt(start) != '}') {
      parts.add(new Part(Kind.LITERAL, Words.normalise(text.substring(start, end))));
      return end;
    }
    if (text.charAt(start) != '{' || !text.startsWith("}", end) || end == start + 1) {
      throw malformed("has a brace that is no part of a capture. Write a capture as {name}.");
    }
    String name = text.substring(start + 1, end);
    if (is(parts.size() - 1, Kind.CAPTURE)) {
      throw malformed(
          "has two captures with nothing between them. Put a separator before {" + name + "}.");
    }
    if (!captures.add(name)) {
      throw malformed("captures {" + name + "} twice. Rename one.");
    }
    parts.add(new Part(Kind.CAPTURE, name));
    return end + 1;
  }

  private InputException malformed(String problem) {
    return new InputException("The pattern \"" + text + "\" " + problem);
  }

  Set<String> captures() {
    return captures;
  }

  /**
   * The captures as the name spells them, or empty if it does not fit.
   *
   * @throws InputException if it fits in ways that capture different text, or its holes decide
   */
  Optional<ImmutableMap<String, String>> match(String name) {
    if (!Holes.in(name)) {
      return matchKnown(name);
    }
    String known = Holes.knownPrefix(name);
    if (isDecidedBy(Words.normalise(known))) {
      return matchKnown(known);
    }
    String outline =
        parts.stream().map(part -> part.kind == Kind.LITERAL ? part.text : "*").collect(joining());
    Optional<Boolean> fits = Glob.of(outline).test(Words.normalise(name));
    if (fits.isEmpty() || (fits.get() && !captures.isEmpty())) {
      throw Unknowns.whether(
          name + " fits " + text + (captures.isEmpty() ? "" : ", or what that captures"));
    }
    return fits.get() ? Optional.of(ImmutableMap.of()) : Optional.empty();
  }

  /**
   * Whether all but a final star must lie within this start of a name. No capture holds a
   * separator, so those parts span just as many words as their literals say.
   */
  private boolean isDecidedBy(String start) {
    int star = Iterables.indexOf(parts, part -> part.kind == Kind.ANY);
    if (star < 1 || star != parts.size() - 1) {
      return false;
    }
    CharMatcher separator = CharMatcher.is(Words.SEPARATOR);
    String literals =
        parts.stream().map(part -> part.kind == Kind.CAPTURE ? "x" : part.text).collect(joining());
    int words =
        separator.countIn(literals)
            + (literals.charAt(literals.length() - 1) == Words.SEPARATOR ? 0 : 1);
    return separator.countIn(start) >= words;
  }

  private Optional<ImmutableMap<String, String>> matchKnown(String name) {
    String normalised = Words.normalise(name);
    BitSet[] starts = reach(normalised);
    if (!starts[parts.size()].get(name.length())) {
      return Optional.empty();
    }
    ImmutableMap.Builder<String, String> captured = ImmutableMap.builder();
    BitSet ends = new BitSet();
    ends.set(name.length());
    for (int index = parts.size() - 1; index >= 0; index--) {
      BitSet viable = new BitSet();
      String value = null;
      for (int start = starts[index].nextSetBit(0);
          start >= 0;
          start = starts[index].nextSetBit(start + 1)) {
        BitSet reached = new BitSet();
        step(index, normalised, start, reached);
        reached.and(ends);
        viable.set(start, !reached.isEmpty());
        for (int end = reached.nextSetBit(0);
            end >= 0 && is(index, Kind.CAPTURE);
            end = reached.nextSetBit(end + 1)) {
          value = theOnly(value, name.substring(start, end), name, parts.get(index));
        }
      }
      if (value != null) {
        captured.put(parts.get(index).text, value);
      }
      ends = viable;
    }
    return Optional.of(captured.buildOrThrow());
  }

  private String theOnly(@Nullable String earlier, String value, String name, Part capture) {
    if (earlier != null && !earlier.equalsIgnoreCase(value)) {
      throw new InputException(
          name
              + " fits in two ways: {"
              + capture.text
              + "} could be "
              + earlier
              + " or "
              + value
              + ". Make the pattern more exact.");
    }
    return value;
  }

  /** For each part, the positions at which the parts before it can end. */
  private BitSet[] reach(String name) {
    BitSet[] starts = new BitSet[parts.size() + 1];
    Arrays.setAll(starts, index -> new BitSet());
    starts[0].set(0);
    for (int index = 0; index < parts.size(); index++) {
      for (int start = starts[index].nextSetBit(0);
          start >= 0;
          start = starts[index].nextSetBit(start + 1)) {
        step(index, name, start, starts[index + 1]);
      }
    }
    return starts;
  }

  /** Marks the positions at which one part can end, if it starts there. */
  private void step(int index, String name, int start, BitSet ends) {
    Part part = parts.get(index);
    if (part.kind == Kind.ANY) {
      ends.set(start, name.length() + 1);
    } else if (part.kind == Kind.LITERAL) {
      if (name.startsWith(part.text, start)) {
        ends.set(start + part.text.length());
      }
    } else if (!is(index - 1, Kind.ANY)
        || start == 0
        || name.charAt(start - 1) == Words.SEPARATOR) {
      // Beside a star, a capture reaches to the separator: the star takes none of its text.
      int separator = name.indexOf(Words.SEPARATOR, start);
      int limit = separator < 0 ? name.length() : separator;
      if (limit > start) {
        ends.set(is(index + 1, Kind.ANY) ? limit : start + 1, limit + 1);
      }
    }
  }

  private boolean is(int index, Kind kind) {
    return index >= 0 && index < parts.size() && parts.get(index).kind == kind;
  }

  @Override
  public String toString() {
    return text;
  }
}
