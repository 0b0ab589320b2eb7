package io.github.aztopo.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Expected output kept in src/test/resources/golden. Run with -Dgolden.update to rewrite it. */
public final class Golden {
  public static final Path DIRECTORY = Path.of("src", "test", "resources", "golden");

  private Golden() {}

  /** For a file that pins a format which users have stored. No option rewrites it. */
  public static void assertPinned(String file, String actual) throws IOException {
    Path expected = DIRECTORY.resolve(file);
    assertThat(actual)
        .as("%s pins a stored format, so change the code and not its lines", expected)
        .isEqualTo(Files.readString(expected));
  }

  public static void assertMatches(String file, String actual) throws IOException {
    Path expected = DIRECTORY.resolve(file);
    if (Boolean.getBoolean("golden.update")) {
      Files.createDirectories(expected.getParent());
      Files.writeString(expected, actual);
    }
    assertThat(actual)
        .as("%s (-Dgolden.update rewrites it)", expected)
        .isEqualTo(Files.readString(expected));
  }
}
