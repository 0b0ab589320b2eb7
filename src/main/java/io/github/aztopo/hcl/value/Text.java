package io.github.aztopo.hcl.value;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import io.github.aztopo.text.Hole;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Limits;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A string in Unicode's composed form, which may have {@linkplain Hole holes}. */
public final class Text implements Value {
  /** Terraform's order of keys and of strings in a set: by code point. */
  public static final Comparator<String> ORDER = Text::compare;

  public static final int UNBOUNDED = Integer.MAX_VALUE;
  public static final Text EMPTY = of("");

  private static final char FIRST_COMBINING = '\u0300';
  private static final Contents WITH_HOLES = Contents.leaf(Contents.HOLES);

  /**
   * What is certain of all the holes of a text together.
   *
   * @param least how many characters they hold at least
   * @param most how many at most, or {@link #UNBOUNDED}
   * @param slashFree whether none holds a slash, as no part of an Azure ID does
   */
  public record Filling(int least, int most, boolean slashFree) {
    public static final Filling ANYTHING = new Filling(0, UNBOUNDED, false);
    public static final Filling NOT_EMPTY = new Filling(1, UNBOUNDED, false);
    public static final Filling NAME = new Filling(1, UNBOUNDED, true);

    private static final Filling NOTHING = new Filling(0, 0, true);

    Filling plus(Filling other) {
      return new Filling(
          Ints.saturatedCast((long) least + other.least),
          Ints.saturatedCast((long) most + other.most),
          slashFree && other.slashFree);
    }
  }

  private final String value;
  private final @Nullable Filling filling;

  private Text(String value, @Nullable Filling filling) {
    this.value = value;
    this.filling = filling;
  }

  public static Text of(String value) {
    return of(value, Filling.ANYTHING);
  }

  /** Text whose holes, if it has any, are known to be filled so. */
  public static Text of(String value, Filling filling) {
    boolean composed = true;
    for (int i = 0; composed && i < value.length(); i++) {
      char c = value.charAt(i);
      composed = c < FIRST_COMBINING || Hole.isMarkerCharacter(c);
    }
    return new Text(
        composed ? value : Normalizer.normalize(value, Normalizer.Form.NFC),
        Holes.in(value) ? filling : null);
  }

  /** Text that is one hole. */
  public static Text hole(Cause cause, Filling filling) {
    return new Text(cause.hole().marker(), filling);
  }

  /**
   * Joins strings, counting the result against the limits first. An unknown part becomes a hole,
   * unless it stands for an error, which is then the result.
   */
  public static Value join(String separator, List<? extends Value> parts, Limits limits) {
    List<String> pieces = new ArrayList<>(parts.size());
    Filling filling = Filling.NOTHING;
    long length = 0;
    for (Value part : parts) {
      if (part instanceof Unknown unknown && unknown.cause().failure() != null) {
        return new Unknown(Type.STRING, unknown.cause());
      }
      Text text =
          part instanceof Unknown unknown ? hole(unknown.cause(), Filling.ANYTHING) : (Text) part;
      pieces.add(text.value);
      length += text.value.length() + separator.length();
      filling = text.filling == null ? filling : filling.plus(text.filling);
    }
    limits.text(length);
    return of(String.join(separator, pieces), filling);
  }

  public String value() {
    return value;
  }

  public boolean hasHoles() {
    return filling != null;
  }

  public Filling filling() {
    return filling == null ? Filling.NOTHING : filling;
  }

  /** Whether it is the empty string, if that is certain. */
  public Optional<Boolean> isEmpty() {
    if (filling == null) {
      return Optional.of(value.isEmpty());
    }
    return filling.least > 0 || Holes.knownLength(value) > 0
        ? Optional.of(false)
        : Optional.empty();
  }

  @Override
  public Type type() {
    return Type.STRING;
  }

  @Override
  public Contents contents() {
    return filling == null ? Contents.PLAIN : WITH_HOLES;
  }

  /** Whether sorted strings stay in that order, and distinct, however their holes are filled. */
  public static boolean orderIsCertain(List<String> sorted) {
    for (int i = 1; i < sorted.size(); i++) {
      String left = sorted.get(i - 1);
      String right = sorted.get(i);
      int same = Strings.commonPrefix(left, right).length();
      if (!left.equals(right) && (isInHole(left, same) || isInHole(right, same))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isInHole(String text, int index) {
    return index < text.length() && Hole.isMarkerCharacter(text.charAt(index));
  }

  private static int compare(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }
}
