package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;
import static io.github.aztopo.hcl.value.Type.ANY;
import static io.github.aztopo.hcl.value.Type.NUMBER;
import static io.github.aztopo.hcl.value.Type.STRING;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.github.aztopo.hcl.functions.BuiltIn.Accepts;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Functions on strings. Those that names are usually made with keep what is known around holes. */
final class StringFunctions {
  private static final Type STRINGS = Type.list(STRING);

  private StringFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "lower" -> onHoles(a -> changeCase(a, Character::toLowerCase), STRING);
      case "upper" -> onHoles(a -> changeCase(a, Character::toUpperCase), STRING);
      case "substr" -> onHoles(StringFunctions::substr, STRING, NUMBER, NUMBER);
      case "replace" -> onHoles(StringFunctions::replace, STRING, STRING, STRING);
      case "trimprefix", "trimsuffix" -> onHoles(StringFunctions::trimAffix, STRING, STRING);
      case "trimspace" -> onHoles(a -> trim(a, StringFunctions::isSpace), STRING);
      case "trim" -> BuiltIn.of(STRING, StringFunctions::trimCharacters, STRING, STRING);
      case "chomp" -> plain(text -> CharMatcher.anyOf("\r\n").trimTrailingFrom(text));
      case "strrev" -> plain(Graphemes::reverse);
      case "title" -> plain(StringFunctions::title);
      case "indent" -> BuiltIn.of(STRING, StringFunctions::indent, NUMBER, STRING);
      case "startswith" -> test(Holes::startsWith);
      case "endswith" -> test(Holes::endsWith);
      case "strcontains" -> test(Holes::contains);
      case "split" ->
          BuiltIn.of(STRINGS, StringFunctions::split, STRING, STRING).accepting(Accepts.HOLES);
      case "join" ->
          BuiltIn.of(STRING, StringFunctions::join, STRING, STRINGS)
              .thenAnyNumberOf(STRINGS)
              .accepting(Accepts.PARTLY_KNOWN);
      case "format", "formatlist" ->
          BuiltIn.of(name.equals("format") ? STRING : STRINGS, Format::call, STRING)
              .thenAnyNumberOf(ANY)
              .accepting(Accepts.PARTLY_KNOWN, Accepts.NULL, Accepts.UNKNOWN);
      case "regex", "regexall" -> BuiltIn.of(Type.UNKNOWN, Regex::call, STRING, STRING);
      default -> null;
    };
  }

  /** The elements of a list of strings that holds no unknown. */
  static List<String> strings(Sequence list) {
    List<String> strings = new ArrayList<>(list.size());
    for (Value element : list.elements()) {
      require(element instanceof Text, "An element must not be null.");
      strings.add(((Text) element).value());
    }
    return strings;
  }

  /** A function from one wholly known string to another. */
  static BuiltIn plain(UnaryOperator<String> operation) {
    return BuiltIn.of(STRING, a -> a.produce(operation.apply(a.string(0))), STRING);
  }

  private static BuiltIn onHoles(BuiltIn.Body body, Type... parameters) {
    return BuiltIn.of(STRING, body, parameters).accepting(Accepts.HOLES);
  }

  private static BuiltIn test(BiFunction<String, String, Optional<Boolean>> test) {
    return BuiltIn.of(
            Type.BOOL, a -> a.answer(test.apply(a.string(0), a.string(1))), STRING, STRING)
        .accepting(Accepts.HOLES);
  }

  private static Value changeCase(Arguments a, IntUnaryOperator change) {
    String text = a.string(0);
    a.limits().text(text.length());
    StringBuilder changed = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      changed.appendCodePoint(change.applyAsInt(text.codePointAt(i)));
    }
    return Text.of(deriveHoles(changed.toString(), a), a.text(0).filling());
  }

  /** Replaces each hole by the one for what this call would make of it alone. */
  private static String deriveHoles(String text, Arguments a) {
    return Holes.replace(
        text,
        hole -> {
          List<Value> operands = new ArrayList<>(a.values());
          operands.set(0, Text.of(hole.marker()));
          return Cause.derive(a.function(), operands).hole().marker();
        });
  }

  private static Value substr(Arguments a) {
    String text = a.string(0);
    int offset = a.integer(1);
    int length = a.integer(2) < 0 ? Text.UNBOUNDED : a.integer(2);
    if (a.text(0).hasHoles()) {
      return offset == 0 ? prefixWithHoles(a, length) : a.unknown();
    }
    // From a negative offset, Terraform takes a length of zero to mean the rest.
    return offset < 0
        ? a.produce(
            Graphemes.slice(
                text,
                Math.max(0, Graphemes.count(text) + offset),
                length == 0 ? Text.UNBOUNDED : length))
        : a.produce(Graphemes.slice(text, offset, length));
  }

  private static Value prefixWithHoles(Arguments a, int length) {
    Text.Filling filling = a.text(0).filling();
    long known = Holes.knownLength(a.string(0));
    String prefix = Holes.knownPrefix(a.string(0));
    int left = length - Graphemes.count(prefix);
    if (length == Text.UNBOUNDED || known + filling.most() <= length) {
      return a.get(0);
    }
    if (left <= 0) {
      return Text.of(Graphemes.slice(prefix, 0, length));
    }
    int least = (int) Math.min(left, known - prefix.length() + filling.least());
    boolean slashFree = filling.slashFree() && a.string(0).indexOf('/', prefix.length()) < 0;
    return Text.of(
        prefix + a.unknown().cause().hole().marker(), new Text.Filling(least, left, slashFree));
  }

  private static Value replace(Arguments a) {
    String text = a.string(0);
    String search = a.string(1);
    if (search.length() > 1 && search.startsWith("/") && search.endsWith("/")) {
      return a.values().stream().anyMatch(value -> value.holds(Contents.HOLES))
          ? a.unknown()
          : new Regex(search.substring(1, search.length() - 1), a.limits())
              .replace(text, a.string(2));
    }
    // A longer search text could match across the edge of a hole.
    if (a.text(1).hasHoles() || (a.text(0).hasHoles() && search.length() != 1)) {
      return a.unknown();
    }
    List<Value> parts = new ArrayList<>();
    pieces(deriveHoles(text, a), search, a.limits()).forEach(piece -> parts.add(Text.of(piece)));
    if (search.isEmpty()) {
      parts.add(0, Text.EMPTY);
      parts.add(Text.EMPTY);
    }
    return Text.join(a.string(2), parts, a.limits());
  }

  private static Value split(Arguments a) {
    Text text = a.text(1);
    if (a.text(0).hasHoles()
        || (text.hasHoles() && !(a.string(0).equals("/") && text.filling().slashFree()))) {
      return a.unknown();
    }
    Text.Filling filling = new Text.Filling(0, text.filling().most(), true);
    List<Value> parts = new ArrayList<>();
    for (String piece : pieces(text.value(), a.string(0), a.limits())) {
      parts.add(
          Text.of(piece, text.filling().equals(Text.Filling.NAME) ? Text.Filling.NAME : filling));
    }
    return Sequence.list(STRING, parts);
  }

  /** The text between separators, or its code points if the separator is empty. */
  private static List<String> pieces(String text, String separator, Limits limits) {
    limits.text(text.length());
    limits.step((long) text.length() * separator.length() / 64);
    if (separator.isEmpty()) {
      limits.elements(text.length());
      return text.codePoints().mapToObj(Character::toString).toList();
    }
    List<String> pieces = new ArrayList<>();
    for (String piece : Splitter.on(separator).split(text)) {
      limits.elements(2);
      pieces.add(piece);
    }
    return pieces;
  }

  private static Value join(Arguments a) {
    List<Value> parts = new ArrayList<>();
    for (int i = 1; i < a.size(); i++) {
      if (!a.list(i).isOrdered()) {
        return a.unknown();
      }
      parts.addAll(a.list(i).elements());
    }
    parts.forEach(part -> require(!(part instanceof Null), "An element must not be null."));
    return a.text(0).hasHoles() ? a.unknown() : Text.join(a.string(0), parts, a.limits());
  }

  private static Value trimAffix(Arguments a) {
    String text = a.string(0);
    String affix = a.string(1);
    boolean prefix = a.function().equals("trimprefix");
    Optional<Boolean> present =
        prefix ? Holes.startsWith(text, affix) : Holes.endsWith(text, affix);
    if (present.isEmpty()) {
      return a.unknown();
    }
    int kept = text.length() - affix.length();
    return !present.get()
        ? a.get(0)
        : a.produce(prefix ? text.substring(affix.length()) : text.substring(0, kept));
  }

  private static Value trimCharacters(Arguments a) {
    Set<Integer> cut = a.string(1).codePoints().boxed().collect(Collectors.toSet());
    return trim(a, cut::contains);
  }

  private static Value trim(Arguments a, IntPredicate cut) {
    String text = a.string(0);
    int start = 0;
    int end = text.length();
    while (start < end && cut.test(text.codePointAt(start))) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (start < end && cut.test(text.codePointBefore(end))) {
      end = text.offsetByCodePoints(end, -1);
    }
    String trimmed = text.substring(start, end);
    List<String> known = Holes.knownParts(trimmed);
    boolean endsInHole =
        known.size() > 1 && (known.get(0).isEmpty() || known.get(known.size() - 1).isEmpty());
    a.limits().text(trimmed.length());
    return endsInHole ? a.unknown() : Text.of(trimmed, a.text(0).filling());
  }

  private static boolean isSpace(int c) {
    return Character.isBmpCodePoint(c) && CharMatcher.whitespace().matches((char) c);
  }

  private static String title(String text) {
    StringBuilder titled = new StringBuilder(text.length());
    boolean startsWord = true;
    for (int c : text.codePoints().toArray()) {
      titled.appendCodePoint(startsWord ? Character.toTitleCase(c) : c);
      startsWord = c < 0x80 ? !Character.isLetterOrDigit(c) && c != '_' : isSpace(c);
    }
    return titled.toString();
  }

  private static Value indent(Arguments a) {
    int spaces = a.integer(0);
    require(spaces >= 0, "The indentation must not be negative.");
    String text = a.string(1);
    a.limits().text(text.length() + (long) spaces * (CharMatcher.is('\n').countIn(text) + 1));
    return Text.of(text.replace("\n", "\n" + " ".repeat(spaces)));
  }
}
