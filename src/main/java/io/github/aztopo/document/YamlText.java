package io.github.aztopo.document;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.text.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Prints maps, lists and single values as YAML: on one line where that is short and flat, and
 * quoted wherever any YAML reader could take text for something else.
 */
final class YamlText {
  private static final int WIDTH = 100;
  private static final int LONGEST_SIMPLE_KEY = 1000;
  private static final String INDENT = "  ";
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final CharMatcher LETTER =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z'));
  private static final CharMatcher PLAIN =
      LETTER.or(DIGIT).or(CharMatcher.anyOf("-_./() ")).precomputed();
  private static final CharMatcher NUMERIC = DIGIT.or(CharMatcher.anyOf("-_.abcdefABCDEFoxOX"));
  private static final ImmutableSet<String> KEYWORDS =
      ImmutableSet.of("null", "true", "false", "yes", "no", "on", "off", "y", "n");

  private final StringBuilder text = new StringBuilder();

  private YamlText() {}

  static String of(Map<String, Object> document) {
    YamlText yaml = new YamlText();
    yaml.block(document, "");
    return yaml.text.toString();
  }

  private void block(Object collection, String indent) {
    if (collection instanceof Map<?, ?> map) {
      map.forEach(
          (name, value) -> {
            String key = scalar(name);
            String head = key.length() > LONGEST_SIMPLE_KEY ? "? " + key + "\n" + indent : key;
            entry(head + ":", value, indent);
          });
    } else {
      ((List<?>) collection).forEach(item -> entry("-", item, indent));
    }
  }

  private void entry(String head, Object value, String indent) {
    text.append(indent).append(head);
    boolean single = !(value instanceof Map || value instanceof List) || Codec.isEmpty(value);
    if (single || isFlat(value)) {
      String line = flow(value);
      if (single || indent.length() + head.length() + line.length() < WIDTH) {
        text.append(' ').append(line).append('\n');
        return;
      }
    }
    int lineEnd = text.length();
    text.append('\n');
    block(value, indent + INDENT);
    if (head.equals("-")) {
      text.replace(lineEnd, lineEnd + 1 + indent.length() + INDENT.length(), " ");
    }
  }

  private static boolean isFlat(Object value) {
    Collection<?> parts = value instanceof Map<?, ?> map ? map.values() : (List<?>) value;
    return parts.stream()
        .allMatch(
            part ->
                part instanceof Map<?, ?> map
                    ? map.isEmpty()
                    : !(part instanceof List) || isFlat(part));
  }

  private static String flow(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> scalar(entry.getKey()) + ": " + flow(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(YamlText::flow).collect(joining(", ", "[", "]"));
    }
    return scalar(value);
  }

  private static String scalar(Object value) {
    return value instanceof String string && !isPlain(string) ? quote(string) : value.toString();
  }

  private static boolean isPlain(String text) {
    if (text.isEmpty() || !PLAIN.matchesAllOf(text) || text.endsWith(" ")) {
      return false;
    }
    char first = text.charAt(0);
    if (DIGIT.matches(first)) {
      // A lone digit, such as a zone, and an address come through any reader as they were.
      boolean address = CharMatcher.is('.').countIn(text) > 1;
      return text.length() == 1 || address || !NUMERIC.matchesAllOf(text);
    }
    return first == '/'
        || first == '('
        || (LETTER.matches(first) && !KEYWORDS.contains(Names.fold(text)));
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            next -> {
              if (next == '"' || next == '\\') {
                quoted.append('\\').appendCodePoint(next);
              } else if (next == '\n') {
                quoted.append("\\n");
              } else if (isPrintable(next)) {
                quoted.appendCodePoint(next);
              } else {
                quoted.append("\\u").append(Strings.padStart(Integer.toHexString(next), 4, '0'));
              }
            });
    return quoted.append('"').toString();
  }

  /** Not a control character, a line or paragraph separator, half a pair or a byte order mark. */
  private static boolean isPrintable(int codePoint) {
    return !Character.isISOControl(codePoint)
        && Character.getType(codePoint) != Character.SURROGATE
        && "\u2028\u2029\ufeff\ufffe\uffff".indexOf(codePoint) < 0;
  }
}
