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
   * The text with its placeholders filled. Doubled braces stand for single ones, and Terraform's
   * <code>${...}</code> stays as it is.
   *
   * @throws InputException if a placeholder is unclosed or has no value
   */
  public String fill(String text) {
    StringBuilder filled = new StringBuilder();
    int position = 0;
    while (position < text.length()) {
      char next = text.charAt(position);
      if (text.startsWith("{{", position) || text.startsWith("}}", position)) {
        filled.append(next);
        position += 2;
      } else if (next == '{') {
        int close = text.indexOf('}', position);
        if (close < 0) {
          throw new InputException(
              "\"" + text + "\" has a { that is never closed. Close it, or write {{ for a brace.");
        }
        boolean terraform = text.startsWith("$", position - 1);
        String inside = text.substring(position + 1, close);
        if (terraform && (words.containsKey(inside) || NUMBER.matcher(inside).matches())) {
          throw new InputException(
              "\""
                  + text
                  + "\" has a $ before {"
                  + inside
                  + "}. Remove it, or double the braces to keep the text.");
        }
        filled.append(terraform ? "{" + inside + "}" : valueOf(inside.strip(), text));
        position = close + 1;
      } else {
        filled.append(next);
        position++;
      }
    }
    return filled.toString();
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
