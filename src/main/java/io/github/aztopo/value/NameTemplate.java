package io.github.aztopo.value;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills the placeholders of a name template, such as {@code {group}-{n+10:03}}.
 *
 * @param words the value of each placeholder but the number
 * @param number the value of {@code n}, if it has one
 */
public record NameTemplate(ImmutableMap<String, String> words, OptionalInt number) {
  /** The name of a VM's only NIC, unless its group gives another. */
  public static final String USUAL_NIC = "{vm}-nic";

  private static final Pattern NUMBER =
      Pattern.compile("n *(?:([+-]) *([0-9]{1,9}))?(?::0([1-9]))?");

  /**
   * The text with its {@linkplain Placeholders placeholders} filled.
   *
   * @throws InputException if a placeholder is unclosed or has no value
   */
  public String fill(String text) {
    return Placeholders.fill(
        text,
        name -> words.containsKey(name) || NUMBER.matcher(name).matches(),
        name -> valueOf(name, text));
  }

  private String valueOf(String placeholder, String text) {
    String word = words.get(placeholder);
    if (word != null) {
      return word;
    }
    Matcher parts = NUMBER.matcher(placeholder);
    if (number.isEmpty() || !parts.matches()) {
      throw new InputException(
          "{" + placeholder + "} in \"" + text + "\" has no value here. " + advice(placeholder));
    }
    long offset = parts.group(1) == null ? 0 : Long.parseLong(parts.group(1) + parts.group(2));
    long value = number.getAsInt() + offset;
    if (value < 0) {
      throw new InputException(
          "{" + placeholder + "} in \"" + text + "\" comes to " + value + ". Subtract less.");
    }
    int width = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
    return Strings.padStart(Long.toString(value), width, '0');
  }

  private String advice(String placeholder) {
    if (placeholder.equals("zone")) {
      return "Give the group zones.";
    }
    List<String> choices = new ArrayList<>();
    words.keySet().forEach(name -> choices.add("{" + name + "}"));
    if (number.isPresent()) {
      choices.addAll(List.of("{n}", "{n:02} to pad", "{n+10} to add"));
    }
    return "Write " + String.join(", ", choices) + ", or {{ for a brace.";
  }
}
