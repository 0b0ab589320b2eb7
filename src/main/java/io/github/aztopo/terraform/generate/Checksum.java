package io.github.aztopo.terraform.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;

/** The last line of a generated file, which shows whether anyone has changed the others. */
public final class Checksum {
  private static final String PREFIX = "# aztopo replaces this file only while it is unchanged: ";
  private static final int DIGITS = 16;

  private Checksum() {}

  public static String appendTo(String text) {
    return text + "\n" + line(text) + "\n";
  }

  /** Release 0.1.0 wrote none. */
  static boolean isIn(String text) {
    return text.contains(PREFIX);
  }

  static boolean holds(String text) {
    return text.contains(line(text));
  }

  /** White space does not count, as a checkout or a formatter may change it. */
  private static String line(String text) {
    Hasher hasher = Hashing.sha256().newHasher();
    text.lines()
        .filter(line -> !line.startsWith(PREFIX))
        .forEach(line -> hasher.putString(CharMatcher.anyOf(" \t").removeFrom(line), UTF_8));
    return PREFIX + hasher.hash().toString().substring(0, DIGITS);
  }
}
