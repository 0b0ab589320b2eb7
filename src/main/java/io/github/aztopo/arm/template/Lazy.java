package io.github.aztopo.arm.template;

import io.github.aztopo.model.InputException;
import io.github.aztopo.value.LimitException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out when it is first needed, and only once. */
final class Lazy {
  static final Lazy NULL = of(Value.Null.NULL);

  private @Nullable Supplier<Value> work;
  private @Nullable Value value;
  private @Nullable RuntimeException failure;

  private Lazy(@Nullable Supplier<Value> work, @Nullable Value value) {
    this.work = work;
    this.value = value;
  }

  static Lazy of(Value value) {
    return new Lazy(null, value);
  }

  static Lazy of(String text) {
    return of(new Value.Text(text));
  }

  static Lazy from(Supplier<Value> work) {
    return new Lazy(work, null);
  }

  /**
   * The value.
   *
   * @param place blamed if the value turns out to need itself
   * @throws UnknownException if the input does not tell it
   * @throws InputException if the template is at fault
   */
  Value get(Place place) {
    settle(place);
    if (failure != null) {
      throw failure;
    }
    if (value == null) {
      throw place.error("This depends on its own value. Break the circle.");
    }
    return value;
  }

  /** Works the value out now, and keeps any failure for whoever reads it. */
  void settle(Place place) {
    Supplier<Value> pending = work;
    if (pending == null) {
      return;
    }
    place.limits().enter();
    work = null;
    try {
      value = pending.get();
    } catch (LimitException e) {
      throw e;
    } catch (UnknownException | InputException e) {
      failure = e;
    } finally {
      place.limits().leave();
    }
  }
}
