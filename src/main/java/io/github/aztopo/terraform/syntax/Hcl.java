package io.github.aztopo.terraform.syntax;

import com.google.common.base.Strings;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Holes;

/** Terraform's syntax for text. */
public final class Hcl {
  private Hcl() {}

  /**
   * A string literal that evaluates to this text, whatever it holds. Terraform quotes the keys in
   * its addresses the same way.
   *
   * @throws InputException if part of the text is generated, since no literal could stand for that
   */
  public static String quote(String text) {
    if (isPlain(text)) {
      return '"' + text + '"';
    }
    if (Holes.in(text)) {
      throw new InputException(
          text
              + " cannot be written as Terraform: the input does not tell all of it."
              + Holes.advice(text));
    }
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      int c = text.codePointAt(i);
      switch (c) {
        case '\n' -> quoted.append("\\n");
        case '\r' -> quoted.append("\\r");
        case '\t' -> quoted.append("\\t");
        case '"', '\\' -> quoted.append('\\').append((char) c);
        case '$', '%' ->
            quoted.append(Character.toString(c).repeat(opensTemplate(text, i) ? 2 : 1));
        default -> appendVisible(quoted, c);
      }
    }
    return quoted.append('"').toString();
  }

  /** Nearly all text needs no escape, and large files quote millions of pieces. */
  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '$' || c == '%') {
        return false;
      }
    }
    return true;
  }

  /** The text on one line, fit for a comment. */
  public static String visible(String text) {
    StringBuilder visible = new StringBuilder(text.length());
    Holes.display(text).codePoints().forEach(c -> appendVisible(visible, c));
    return visible.toString();
  }

  static boolean isNamePart(int codePoint) {
    return codePoint == '-'
        || (Character.isUnicodeIdentifierPart(codePoint) && isPrintable(codePoint));
  }

  private static void appendVisible(StringBuilder text, int codePoint) {
    if (isPrintable(codePoint)) {
      text.appendCodePoint(codePoint);
    } else {
      text.append(unicodeEscape(codePoint));
    }
  }

  private static boolean opensTemplate(String text, int position) {
    return text.startsWith("{", position + 1);
  }

  private static boolean isPrintable(int codePoint) {
    if (codePoint >= ' ' && codePoint <= '~') {
      return true;
    }
    return switch (Character.getType(codePoint)) {
      case Character.SPACE_SEPARATOR -> codePoint == ' ';
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.PRIVATE_USE,
          Character.SURROGATE ->
          false;
      default -> true;
    };
  }

  private static String unicodeEscape(int codePoint) {
    String hex = Integer.toHexString(codePoint);
    return Character.isBmpCodePoint(codePoint)
        ? "\\u" + Strings.padStart(hex, 4, '0')
        : "\\U" + Strings.padStart(hex, 8, '0');
  }
}
