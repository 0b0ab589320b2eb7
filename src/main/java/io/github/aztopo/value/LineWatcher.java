package io.github.aztopo.value;

import io.github.aztopo.model.InputException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Watches the lines that the YAML parser reads. It refuses a very long one, which would take time
 * in the square of its length, and notes a no-break space, which would make a syntax error
 * baffling.
 */
final class LineWatcher extends FilterReader {
  static final int MAX_CHARACTERS = 1_000_000;

  private final Source source;
  private int line = 1;
  private int column;
  private final NavigableSet<Integer> noBreakSpaces = new TreeSet<>();

  LineWatcher(Source source, Reader text) {
    super(text);
    this.source = source;
  }

  /** The nearest line, up to this one, that holds a no-break space. */
  Optional<Integer> noBreakSpaceUpTo(int last) {
    return Optional.ofNullable(noBreakSpaces.floor(last));
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    for (int i = offset; i < offset + count; i++) {
      line += buffer[i] == '\n' ? 1 : 0;
      column = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : column + 1;
      if (buffer[i] == '\u00a0') {
        noBreakSpaces.add(line);
      }
      if (column > MAX_CHARACTERS) {
        throw new InputException(
                "This line of YAML is over "
                    + MAX_CHARACTERS
                    + " characters long. Break it up, or use JSON.")
            .at(source.at(line));
      }
    }
    return count;
  }
}
