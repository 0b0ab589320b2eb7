package io.github.aztopo.terraform.generate;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.terraform.syntax.Hcl;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Lays out lines of HCL as {@code terraform fmt} does. */
public final class HclWriter {
  private static final Pattern GRAPHEME = Pattern.compile("\\X");

  private static final int PIECE = 1 << 16;

  private record Attribute(String name, int width, String value) {}

  // Text moves here in pieces, as one growing buffer would need thrice the size of a large file.
  private final List<String> pieces = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  // Neighbouring attributes align their equals signs, so they wait here until the run ends.
  private final List<Attribute> run = new ArrayList<>();
  private int depth;

  /** An attribute whose value fits on its line. */
  @CanIgnoreReturnValue
  public HclWriter attribute(String name, String value) {
    run.add(new Attribute(name, width(name), value));
    return this;
  }

  /** A line that ends in an opening bracket. */
  @CanIgnoreReturnValue
  public HclWriter open(String line) {
    line(line);
    depth++;
    return this;
  }

  /** A line that starts with the closing bracket. */
  @CanIgnoreReturnValue
  public HclWriter close(String line) {
    endRun();
    depth--;
    return line(line);
  }

  @CanIgnoreReturnValue
  public HclWriter line(String line) {
    endRun();
    if (text.length() > PIECE) {
      pieces.add(text.toString());
      text.setLength(0);
    }
    text.append("  ".repeat(depth)).append(line).append('\n');
    return this;
  }

  /** Lines that are laid out already, but for their indentation. */
  @CanIgnoreReturnValue
  public HclWriter lines(String lines) {
    lines
        .lines()
        .forEach(
            one -> {
              if (one.isEmpty()) {
                gap();
              } else {
                line(one);
              }
            });
    return this;
  }

  /** One line of comment for each argument, whatever it holds. */
  @CanIgnoreReturnValue
  public HclWriter comment(String... lines) {
    for (String line : lines) {
      line(("# " + Hcl.visible(line)).stripTrailing());
    }
    return this;
  }

  /** An empty line, unless this is the start of the file or of a block. */
  @CanIgnoreReturnValue
  public HclWriter gap() {
    endRun();
    if (!text.isEmpty() && !endsWith("\n\n") && !endsWith(" {\n")) {
      text.append('\n');
    }
    return this;
  }

  /** Opens a {@code resource} block. */
  @CanIgnoreReturnValue
  public HclWriter openResource(String type, String name) {
    return open("resource " + Hcl.quote(type) + " " + Hcl.quote(name) + " {");
  }

  /** Notes, as a paragraph of comments. */
  @CanIgnoreReturnValue
  public HclWriter notes(List<String> notes) {
    return notes.isEmpty() ? this : gap().comment(notes.toArray(String[]::new));
  }

  public String text() {
    endRun();
    return String.join("", Iterables.concat(pieces, List.of(text.toString())));
  }

  private boolean endsWith(String end) {
    return text.indexOf(end, text.length() - end.length()) >= 0;
  }

  private void endRun() {
    int widest = 0;
    for (Attribute attribute : run) {
      widest = Math.max(widest, attribute.width());
    }
    for (Attribute attribute : run) {
      text.append("  ".repeat(depth)).append(attribute.name());
      text.append(" ".repeat(widest - attribute.width()));
      text.append(" = ").append(attribute.value()).append('\n');
    }
    run.clear();
  }

  private static int width(String name) {
    return CharMatcher.ascii().matchesAllOf(name)
        ? name.length()
        : (int) GRAPHEME.matcher(name).results().count();
  }
}
