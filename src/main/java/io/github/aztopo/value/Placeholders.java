package io.github.aztopo.value;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.InputException;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The syntax of text with placeholders in it, such as {@code lb-{region}}. */
public final class Placeholders {
  private Placeholders() {}

  /**
   * The text with its placeholders filled. Doubled braces stand for single ones, and Terraform's
   * <code>${...}</code> stays as it is.
   *
   * @param isPlaceholder tells a placeholder with a stray {@code $} from Terraform's syntax
   * @param valueOf gives a placeholder's value, or throws if it has none
   * @throws InputException if a placeholder is unclosed
   */
  @CanIgnoreReturnValue
  public static String fill(
      String text, Predicate<String> isPlaceholder, UnaryOperator<String> valueOf) {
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
        if (terraform && isPlaceholder.test(inside)) {
          throw new InputException(
              "\""
                  + text
                  + "\" has a $ before {"
                  + inside
                  + "}. Remove it, or double the braces to keep the text.");
        }
        filled.append(terraform ? "{" + inside + "}" : valueOf.apply(inside.strip()));
        position = close + 1;
      } else {
        filled.append(next);
        position++;
      }
    }
    return filled.toString();
  }
}
