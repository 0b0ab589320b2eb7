package io.github.aztopo.hcl.value;

import io.github.aztopo.text.Holes;
import java.util.List;
import java.util.Optional;

/** Terraform's {@code ==}, which converts nothing: a list never equals a tuple. */
public final class Equality {
  private static final Optional<Boolean> YES = Optional.of(true);
  private static final Optional<Boolean> NO = Optional.of(false);

  private Equality() {}

  /** Whether two values are equal, or empty if that depends on what is unknown. */
  public static Optional<Boolean> of(Value first, Value second) {
    Value left = Sensitive.unmark(first);
    Value right = Sensitive.unmark(second);
    if (left instanceof Unknown a && right instanceof Unknown b) {
      return a.cause().failure() == null
              && a.cause().hole().label().equals(b.cause().hole().label())
          ? YES
          : Optional.empty();
    }
    if (left instanceof Unknown || right instanceof Unknown) {
      return Optional.empty();
    }
    if (left instanceof Null || right instanceof Null) {
      return Optional.of(left instanceof Null && right instanceof Null);
    }
    if (left instanceof LazyObject || right instanceof LazyObject) {
      return left.equals(right) ? YES : lazy(left, right);
    }
    if (left instanceof Text a && right instanceof Text b) {
      return a.value().isEmpty()
          ? b.isEmpty()
          : b.value().isEmpty() ? a.isEmpty() : Holes.equal(a.value(), b.value());
    }
    if (left instanceof Real a && right instanceof Real b) {
      return Optional.of(a.isEqualTo(b));
    }
    if (left.type().kind() != right.type().kind() || left instanceof Bool) {
      return Optional.of(left.equals(right));
    }
    return collections(left, right);
  }

  private static Optional<Boolean> lazy(Value left, Value right) {
    Value other = left instanceof LazyObject ? right : left;
    boolean mayBeObject =
        other instanceof LazyObject || (other instanceof Dictionary object && object.size() > 0);
    return mayBeObject ? Optional.empty() : NO;
  }

  private static Optional<Boolean> collections(Value left, Value right) {
    List<Value> ones = Values.elementsOf(left);
    List<Value> others = Values.elementsOf(right);
    if (ones.isEmpty() != others.isEmpty()) {
      return NO;
    }
    if (!isOrdered(left) || !isOrdered(right)) {
      return Optional.empty();
    }
    int open = Contents.UNKNOWN | Contents.LAZY;
    if (ones.size() != others.size()
        || (!left.holds(open) && !right.holds(open) && !sameType(left, right))) {
      return NO;
    }
    Optional<Boolean> all = YES;
    for (int i = 0; i < ones.size() && !all.equals(NO); i++) {
      all = and(all, of(ones.get(i), others.get(i)));
      if (left instanceof Dictionary a && right instanceof Dictionary b) {
        all = and(all, Holes.equal(a.keys().get(i), b.keys().get(i)));
      }
    }
    return all;
  }

  /** An object's type lists its keys, which are compared apart if they have holes. */
  private static boolean sameType(Value left, Value right) {
    return left.type().equals(right.type())
        || (left instanceof Dictionary a && a.keysHaveHoles())
        || (right instanceof Dictionary b && b.keysHaveHoles());
  }

  private static boolean isOrdered(Value value) {
    return value instanceof Sequence sequence
        ? sequence.isOrdered()
        : ((Dictionary) value).isOrdered();
  }

  private static Optional<Boolean> and(Optional<Boolean> left, Optional<Boolean> right) {
    return left.equals(YES) || right.equals(NO) ? right : left;
  }
}
