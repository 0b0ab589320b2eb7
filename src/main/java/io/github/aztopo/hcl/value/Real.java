package io.github.aztopo.hcl.value;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A number, with Terraform's arithmetic: binary floating point whose precision goes with the value.
 * A literal has 512 bits and a length or an index 64, so {@code 1 / 3} prints 154 digits and {@code
 * length("a") / length("abc")} prints 20.
 */
public final class Real implements Value, Comparable<Real> {
  private static final int LITERAL_BITS = 512;
  private static final int INTEGER_BITS = 64;
  private static final int DOUBLE_BITS = 53;
  private static final int MAX_EXPONENT = 4096;
  private static final BigInteger FIVE = BigInteger.valueOf(5);

  // Every binary fraction has an exact decimal form.
  private final BigDecimal exact;
  private final int bits;
  private final boolean negative;
  private @Nullable BigDecimal shortest;

  private Real(BigDecimal exact, int bits, boolean negativeIfZero) {
    this.exact = exact;
    this.bits = bits;
    this.negative = exact.signum() == 0 ? negativeIfZero : exact.signum() < 0;
  }

  /** A length or an index. */
  public static Real of(long value) {
    return new Real(BigDecimal.valueOf(value), INTEGER_BITS, false);
  }

  public static Real of(BigInteger value) {
    return round(new BigDecimal(value), Math.max(INTEGER_BITS, value.abs().bitLength()), false);
  }

  /** A number as written in a file. */
  public static Real of(BigDecimal literal) {
    if (Math.abs((long) literal.scale()) > MAX_EXPONENT) {
      throw outOfRange();
    }
    return round(literal, LITERAL_BITS, false);
  }

  /** A finite double. */
  public static Real ofDouble(double value) {
    return new Real(new BigDecimal(value), DOUBLE_BITS, 1 / value < 0);
  }

  /** The number that text stands for. */
  public static Optional<Real> parse(String text) {
    if (text.length() > MAX_EXPONENT || !CharMatcher.ascii().matchesAllOf(text)) {
      return Optional.empty();
    }
    try {
      Real number = of(new BigDecimal(text));
      return Optional.of(new Real(number.exact, number.bits, text.startsWith("-")));
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  @Override
  public Type type() {
    return Type.NUMBER;
  }

  public BigDecimal exact() {
    return exact;
  }

  /** Whether it is below zero, or is the zero that prints as {@code -0}. */
  public boolean hasMinusSign() {
    return negative;
  }

  /**
   * The steps to count for working with it: a long fraction takes far more than a small integer.
   */
  public int cost() {
    return exact.precision() < INTEGER_BITS / 4 && exact.scale() == 0 ? 1 : 50 + exact.precision();
  }

  public boolean isWhole() {
    return exact.scale() <= 0;
  }

  /** The whole number that this is. */
  public BigInteger whole() {
    if (!isWhole()) {
      throw new EvaluationException("A whole number is required.");
    }
    return exact.toBigInteger();
  }

  /** The whole number that this is, or the nearest that an int holds. */
  public int clampedInt() {
    BigInteger whole = whole();
    return whole.bitLength() < Integer.SIZE ? whole.intValue() : whole.signum() * Integer.MAX_VALUE;
  }

  public Real negate() {
    return new Real(exact.negate(), bits, !negative);
  }

  public Real add(Real other) {
    return round(exact.add(other.exact), Math.max(bits, other.bits), negative && other.negative);
  }

  public Real subtract(Real other) {
    return add(other.negate());
  }

  /** A product keeps as many bits as it needs, up to those of a literal. */
  public Real multiply(Real other) {
    Real product = round(exact.multiply(other.exact), LITERAL_BITS, negative != other.negative);
    int needed = product.mantissa().bitLength();
    return new Real(product.exact, Math.max(needed, Math.max(bits, other.bits)), product.negative);
  }

  /** The quotient by a number that is not zero. */
  public Real divide(Real other) {
    int scale = Math.max(exact.scale(), other.exact.scale());
    return round(
        exact.movePointRight(scale).toBigInteger().abs(),
        other.exact.movePointRight(scale).toBigInteger().abs(),
        Math.max(bits, other.bits),
        negative != other.negative);
  }

  /** The remainder, which has this number's sign. Modulo zero, a number is itself. */
  public Real modulo(Real other) {
    if (other.exact.signum() == 0) {
      return this;
    }
    Real times = round(divide(other).exact.setScale(0, RoundingMode.DOWN), bits, false);
    Real taken = round(other.exact.multiply(times.exact), bits, other.negative != times.negative);
    return round(exact.subtract(taken.exact), bits, negative && !taken.negative);
  }

  public Real toWhole(RoundingMode mode) {
    return round(exact.setScale(0, mode), bits, false);
  }

  @Override
  public int compareTo(Real other) {
    return exact.compareTo(other.exact);
  }

  /** Terraform's equality: fractions are equal if they print alike, whatever their precision. */
  public boolean isEqualTo(Real other) {
    return (isWhole() || other.isWhole())
        ? compareTo(other) == 0
        : shortest().compareTo(other.shortest()) == 0;
  }

  /** The magnitude, with the fewest digits that tell it from its neighbours at its precision. */
  public BigDecimal shortest() {
    if (shortest == null) {
      shortest = fits(exact, bits) ? exact.abs() : shorten();
    }
    return shortest;
  }

  /** As {@code tostring} gives it. */
  @Override
  public String toString() {
    return (negative ? "-" : "") + shortest().toPlainString();
  }

  private BigDecimal shorten() {
    BigDecimal magnitude = exact.abs();
    BigInteger scaled = magnitude.multiply(powerOfTwo(Math.max(exact.scale(), 0))).toBigInteger();
    int highest = scaled.bitLength() - Math.max(exact.scale(), 0);
    BigDecimal halfStep = powerOfTwo(highest - bits - 1);
    // A tie rounds to the even neighbour, so only an even number owns the ends of its interval.
    int reach = mantissa().bitLength() < bits ? 0 : -1;
    for (int digits = 1; ; digits++) {
      BigDecimal down = magnitude.round(new MathContext(digits, RoundingMode.DOWN));
      BigDecimal up = down.add(down.ulp());
      boolean downFits = magnitude.subtract(down).compareTo(halfStep) <= reach;
      boolean upFits = up.subtract(magnitude).compareTo(halfStep) <= reach;
      if (downFits && upFits) {
        return magnitude
            .round(new MathContext(digits, RoundingMode.HALF_EVEN))
            .stripTrailingZeros();
      }
      if (downFits || upFits) {
        return (downFits ? down : up).stripTrailingZeros();
      }
    }
  }

  /** The significant bits, without trailing zeros. */
  private BigInteger mantissa() {
    BigInteger scaled =
        isWhole()
            ? exact.toBigInteger().abs()
            : exact.unscaledValue().abs().divide(FIVE.pow(exact.scale()));
    return scaled.shiftRight(Math.max(scaled.getLowestSetBit(), 0));
  }

  private static boolean fits(BigDecimal value, int bits) {
    return value.scale() == 0 && value.precision() * 4 <= bits;
  }

  private static Real round(BigDecimal value, int bits, boolean negativeIfZero) {
    if (fits(value, bits)) {
      return new Real(value, bits, negativeIfZero);
    }
    int scale = Math.max(value.scale(), 0);
    return round(
        value.movePointRight(scale).toBigInteger().abs(),
        BigInteger.TEN.pow(scale),
        bits,
        value.signum() == 0 ? negativeIfZero : value.signum() < 0);
  }

  /** The number of that many bits nearest to a ratio, or the even one of two. */
  private static Real round(BigInteger top, BigInteger bottom, int bits, boolean negative) {
    if (top.signum() == 0) {
      return new Real(BigDecimal.ZERO, bits, negative);
    }
    int magnitude = top.bitLength() - bottom.bitLength();
    if (Math.abs(magnitude) > MAX_EXPONENT) {
      throw outOfRange();
    }
    int shift = bits + 2 - magnitude;
    BigInteger[] division =
        top.shiftLeft(Math.max(shift, 0)).divideAndRemainder(bottom.shiftLeft(Math.max(-shift, 0)));
    int extra = division[0].bitLength() - bits;
    BigInteger kept = division[0].shiftRight(extra);
    boolean aboveHalf = division[1].signum() != 0 || division[0].getLowestSetBit() < extra - 1;
    if (division[0].testBit(extra - 1) && (aboveHalf || kept.testBit(0))) {
      kept = kept.add(BigInteger.ONE);
    }
    int zeros = kept.getLowestSetBit();
    BigDecimal result =
        new BigDecimal(kept.shiftRight(zeros)).multiply(powerOfTwo(extra - shift + zeros));
    return new Real(negative ? result.negate() : result, bits, negative);
  }

  private static BigDecimal powerOfTwo(int exponent) {
    return exponent >= 0
        ? new BigDecimal(BigInteger.ONE.shiftLeft(exponent))
        : new BigDecimal(FIVE.pow(-exponent), -exponent);
  }

  private static EvaluationException outOfRange() {
    return new EvaluationException("This number is too large or too small to work with.");
  }
}
