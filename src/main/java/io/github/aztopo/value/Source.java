package io.github.aztopo.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Bytes to read, and the name that messages give them.
 *
 * @param name the path as the user wrote it, or a description
 * @param bytes the content, which can be opened more than once
 */
public record Source(String name, ByteSource bytes) {
  // White space, and the bytes of byte order marks and of wide encodings' padding.
  private static final String INSIGNIFICANT = " \t\r\n\0\u00ef\u00bb\u00bf\u00fe\u00ff";

  /**
   * A file. A pipe, such as a shell's {@code <(...)}, is read at once, as it cannot be reopened.
   */
  public static Source of(Path file) {
    Source source = new Source(file.toString(), MoreFiles.asByteSource(file));
    return Files.isRegularFile(file) ? source : source.inMemory();
  }

  /** What is left in a stream. */
  public static Source of(String name, InputStream stream) {
    try {
      return new Source(name, ByteSource.wrap(stream.readAllBytes()));
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  /** Text held in memory. */
  public static Source of(String name, String text) {
    return new Source(name, ByteSource.wrap(text.getBytes(UTF_8)));
  }

  /** Whether it opens as JSON does. YAML's own <code>{version: 1}</code> does not. */
  public boolean holdsJson() {
    try (InputStream stream = bytes.openBufferedStream()) {
      int first = nextSignificant(stream);
      return (first == '{' || first == '[') && "\"{[]}".indexOf(nextSignificant(stream)) >= 0;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static int nextSignificant(InputStream stream) throws IOException {
    int next = stream.read();
    while (next >= 0 && INSIGNIFICANT.indexOf(next) >= 0) {
      next = stream.read();
    }
    return next;
  }

  /** A place in this source. */
  public Origin at(int line) {
    return Origin.ofLine(name, line);
  }

  /** The error for a failure to read this source. */
  public InputException unreadable(IOException cause) {
    return unreadable(name, cause);
  }

  private static InputException unreadable(String name, IOException cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "There is no such file. Check the path."
            : cause instanceof AccessDeniedException
                ? "Permission to read it was denied."
                : "It cannot be read: " + cause.getMessage() + ".";
    return new InputException(reason).at(name);
  }

  private Source inMemory() {
    try (InputStream stream = bytes.openStream()) {
      return of(name, stream);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
