package io.github.aztopo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** A file that is replaced whole or not at all. */
final class OutputFile {
  private OutputFile() {}

  static void write(Path file, String text) {
    try {
      if (isDevice(file)) {
        Files.writeString(file, text);
      } else {
        replace(
            Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), text.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new InputException("It cannot be written: " + reason(e) + ". Nothing was changed.")
          .at(file);
    }
  }

  /** Whether the file has this text, allowing for a checkout that changed its line ends. */
  static boolean holds(Path file, String text) {
    return Files.exists(file)
        && CharMatcher.is('\uFEFF').trimLeadingFrom(read(file)).replace("\r\n", "\n").equals(text);
  }

  /** A device or a pipe, which is written to and cannot be replaced. */
  private static boolean isDevice(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file);
  }

  private static String read(Path file) {
    Source source = Source.of(file);
    try {
      return source.bytes().asCharSource(UTF_8).read();
    } catch (IOException e) {
      throw source.unreadable(e);
    }
  }

  private static void replace(Path file, byte[] bytes) throws IOException {
    Path draft =
        file.resolveSibling(
            "." + file.getFileName() + "." + Long.toHexString(System.nanoTime()) + ".tmp");
    try {
      Files.createFile(draft);
      if (Files.exists(file)
          && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
      }
      Files.write(draft, bytes, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "its directory does not exist";
    }
    if (e instanceof AccessDeniedException) {
      return "permission was denied";
    }
    return String.valueOf(
        e instanceof FileSystemException system ? system.getReason() : e.getMessage());
  }
}
