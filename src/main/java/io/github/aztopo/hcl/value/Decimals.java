package io.github.aztopo.hcl.value;

import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The notations of {@code format} for a number that is not negative and is already rounded. */
public final class Decimals {
  private Decimals() {}

  /** Such as {@code 1.50e+03}, with that many digits after the point. */
  public static String scientific(BigDecimal number, int decimals) {
    int exponent = exponentOf(number);
    return number.movePointLeft(exponent).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + Strings.padStart(String.valueOf(Math.abs(exponent)), 2, '0');
  }

  /** Plain for an exponent from -4 to below the threshold, else scientific; no trailing zeros. */
  public static String general(BigDecimal number, int threshold) {
    BigDecimal stripped = number.stripTrailingZeros();
    int exponent = exponentOf(stripped);
    return exponent < -4 || exponent >= threshold
        ? scientific(stripped, stripped.precision() - 1)
        : stripped.toPlainString();
  }

  private static int exponentOf(BigDecimal number) {
    return number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
  }
}
