package io.github.aztopo.arm.template;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Bool;
import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.text.Holes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Functions of strings. Where an argument has a hole, a string result keeps what is known of it,
 * and any other result is unknown unless the known part decides it.
 */
final class TextFunctions {
  private TextFunctions() {}

  static @Nullable Value apply(Call call) {
    Place place = call.place();
    return switch (call.function()) {
      case "format" -> place.made(CompositeFormat.apply(call));
      case "string" -> place.made(JsonValues.print(call.get(0), place));
      // A hole is left as it is: the names in which it matters have no letter case in Azure.
      case "tolower" -> place.made(changeCase(call.text(0), Character::toLowerCase));
      case "toupper" -> place.made(changeCase(call.text(0), Character::toUpperCase));
      case "trim" -> place.made(CharMatcher.whitespace().trimFrom(call.text(0)));
      case "startswith" -> ignoringCase(call, Holes::startsWith);
      case "endswith" -> ignoringCase(call, Holes::endsWith);
      case "join" ->
          join(call.items(0).stream().map(item -> item.get(place)).toList(), call.text(1), place);
      case "split" -> split(call);
      case "substring" -> call.hasHoles() ? partialSubstring(call) : substring(call);
      case "replace" -> call.hasHoles() ? call.asHole() : replace(call);
      case "padleft" -> call.hasHoles() ? call.asHole() : padLeft(call);
      default -> null;
    };
  }

  static Value join(List<Value> parts, String separator, Place place) {
    place.limits().step(parts.size());
    List<String> texts = new ArrayList<>();
    for (Value part : parts) {
      texts.add(JsonValues.print(part, place));
      place.limits().step(texts.get(texts.size() - 1).length() / 16);
    }
    place
        .limits()
        .text(texts.stream().mapToLong(text -> (long) text.length() + separator.length()).sum());
    return new Text(String.join(separator, texts));
  }

  /** The first characters of a string, of which those before any hole stay known. */
  static Value take(Call call, String text, long count) {
    String known = Holes.knownPrefix(text);
    if (count <= known.length() || known.length() == text.length()) {
      return call.place().made(known.substring(0, clamp(count, known.length())));
    }
    Value rest = new Text(text.substring(known.length()));
    return call.place()
        .made(known + call.holeFor("take", List.of(rest, new Int(count - known.length()))));
  }

  static Value skip(Call call, String text, long count) {
    return Holes.in(text) && count > Holes.knownPrefix(text).length()
        ? call.asHole()
        : call.place().made(text.substring(clamp(count, text.length())));
  }

  static int clamp(long count, int length) {
    return (int) Math.max(0, Math.min(count, length));
  }

  /** Character by character, as .NET does it, so that the length stays the same. */
  static String changeCase(String text, IntUnaryOperator change) {
    StringBuilder changed = new StringBuilder(text.length());
    text.codePoints().map(change).forEach(changed::appendCodePoint);
    return changed.toString();
  }

  private static Value ignoringCase(Call call, BiFunction<String, String, Optional<Boolean>> test) {
    String text = changeCase(call.text(0), Character::toUpperCase);
    String part = changeCase(call.text(1), Character::toUpperCase);
    return new Bool(UnknownException.require(test.apply(text, part), text, part));
  }

  private static Value split(Call call) {
    Place place = call.place();
    List<String> separators =
        call.get(1) instanceof Array array
            ? array.items().stream().map(item -> place.knownText(item.get(place))).toList()
            : List.of(call.knownText(1));
    // A hole may hold the separator, unless it is a segment of a resource ID.
    boolean segments = separators.equals(List.of("/")) && ResourceIds.isId(call.text(0));
    String text = segments ? call.text(0) : call.knownText(0);
    place.limits().step((long) text.length() * separators.size());
    separators.forEach(separator -> chargeSearch(text, separator, place));
    place.limits().text(text.length());
    List<Lazy> parts = new ArrayList<>();
    int start = 0;
    for (int position = 0; position < text.length(); ) {
      int length = separatorAt(text, position, separators);
      if (length > 0) {
        place.limits().elements(2);
        parts.add(Lazy.of(text.substring(start, position)));
        start = position + length;
      }
      position += Math.max(1, length);
    }
    parts.add(Lazy.of(text.substring(start)));
    return place.made(parts);
  }

  private static int separatorAt(String text, int position, List<String> separators) {
    for (String separator : separators) {
      if (!separator.isEmpty() && text.startsWith(separator, position)) {
        return separator.length();
      }
    }
    return 0;
  }

  /** Counts a search at its worst, which is the product of the two lengths. */
  static void chargeSearch(String text, String part, Place place) {
    place.limits().step((long) text.length() * part.length() / 64);
  }

  private static Value substring(Call call) {
    String text = call.text(0);
    long start = call.size() > 1 ? call.integer(1) : 0;
    long length = call.size() > 2 ? call.integer(2) : text.length() - start;
    if (start < 0 || length < 0 || length > text.length() - start) {
      throw call.error("reaches outside a string of length " + text.length());
    }
    return call.place().made(text.substring((int) start, (int) (start + length)));
  }

  private static Value partialSubstring(Call call) {
    return call.size() > 2 && call.integer(1) == 0
        ? take(call, call.text(0), call.integer(2))
        : call.asHole();
  }

  private static Value replace(Call call) {
    String text = call.text(0);
    String old = call.text(1);
    if (old.isEmpty()) {
      throw call.error("cannot replace the empty string");
    }
    chargeSearch(text, old, call.place());
    long matches = Iterables.size(Splitter.on(old).split(text)) - 1L;
    call.place().limits().text(text.length() + matches * (call.text(2).length() - old.length()));
    return new Text(text.replace(old, call.text(2)));
  }

  private static Value padLeft(Call call) {
    String padding = call.size() > 2 ? call.text(2) : " ";
    long length = call.integer(1);
    if (padding.length() != 1 || length < 0) {
      throw call.error("needs a length of 0 or more, and one character to pad with");
    }
    call.place().limits().text(length);
    return new Text(
        Strings.padStart(
            JsonValues.print(call.get(0), call.place()), (int) length, padding.charAt(0)));
  }
}
