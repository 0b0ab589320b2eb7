package io.github.aztopo.text;

import java.util.Locale;

/**
 * Makes control characters visible. A terminal obeys them, so a name that holds one could otherwise
 * clear the screen or forge a line of a report. The escapes are those of JSON and HCL. A
 * {@linkplain Hole hole} is shown by its label.
 */
public final class Controls {
  private Controls() {}

  /** Text that must stay on one line. */
  public static String escape(String text) {
    return escape(text, "");
  }

  /** Text of several lines, which keeps its line breaks and tabs. */
  public static String escapeButLineBreaks(String text) {
    return escape(text, "\n\t");
  }

  private static String escape(String raw, String kept) {
    String text = Holes.display(raw);
    StringBuilder escaped = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) && kept.indexOf(c) < 0) {
        escaped.append(text, copied, i).append(String.format(Locale.ROOT, "\\u%04X", (int) c));
        copied = i + 1;
      }
    }
    return copied == 0 ? text : escaped.append(text, copied, text.length()).toString();
  }
}
