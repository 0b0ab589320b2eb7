package io.github.aztopo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Controls;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** The standard streams: results go to one, notes to the other. */
final class Console {
  final InputStream in;
  private final OutputStream out;
  private final PrintStream err;

  Console(InputStream in, OutputStream out, OutputStream err) {
    this.in = in;
    this.out = out;
    this.err = new PrintStream(err, true, UTF_8);
  }

  void print(String result) {
    try {
      out.write(printable(result).getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      throw new InputException("Standard output cannot be written: " + e.getMessage() + ".");
    }
  }

  void notes(Iterable<String> lines) {
    lines.forEach(line -> note("note: " + line));
  }

  void note(@Nullable String line) {
    err.print(printable(line + "\n"));
  }

  // On Windows, picocli ends the lines of its help with a carriage return.
  private static String printable(String text) {
    return Controls.escapeButLineBreaks(text.replace("\r\n", "\n"));
  }
}
