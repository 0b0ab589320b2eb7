package io.github.aztopo.unknown;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.text.Holes;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Discards the answer of code that has read something unknown.
 *
 * <p>The accessor of an unknown attribute returns a stand-in, and reports the read here. It does
 * not throw, since the code could catch that and answer all the same.
 */
public final class UnknownReads {
  private static final class Watch {
    final Thread thread = Thread.currentThread();
    volatile @Nullable String firstRead;

    /** Whether it only marks code as {@link #unwatched}. */
    boolean ignored;
  }

  private static final InheritableThreadLocal<@Nullable Watch> CURRENT =
      new InheritableThreadLocal<>();
  private static final Set<Watch> OPEN = ConcurrentHashMap.newKeySet();

  private UnknownReads() {}

  /**
   * What the code returns or throws, provided that it reads nothing unknown.
   *
   * @param otherwise gives the result from a clause such as "the zone of VM rg/web-1 is not known"
   */
  public static <T> T watch(Supplier<T> code, Function<String, T> otherwise) {
    Watch watch = new Watch();
    OPEN.add(watch);
    try {
      T result = under(watch, code);
      String read = watch.firstRead;
      return read == null ? result : otherwise.apply(read);
    } catch (RuntimeException | AssertionError e) {
      String read = watch.firstRead;
      if (read == null) {
        throw e;
      }
      return otherwise.apply(read);
    } finally {
      OPEN.remove(watch);
    }
  }

  /** Runs code that allows for unknowns itself, so that its reads do not count against a caller. */
  public static <T> T unwatched(Supplier<T> code) {
    return isWatching() ? ignoring(code) : code.get();
  }

  private static <T> T ignoring(Supplier<T> code) {
    Watch marker = new Watch();
    marker.ignored = true;
    return under(marker, code);
  }

  /** An index built on first use. What it reads does not count against the caller who is first. */
  public static <T> Supplier<T> memoize(Supplier<T> index) {
    return Suppliers.memoize(() -> ignoring(index));
  }

  /** Whether the calling code may be watched. If not, there is no need to look for unknowns. */
  public static boolean isWatching() {
    if (OPEN.isEmpty()) {
      return false;
    }
    Watch watch = CURRENT.get();
    return watch == null || !watch.ignored || watch.thread != Thread.currentThread();
  }

  /** Reports a read, in a clause such as "the zone of VM rg/web-1 is not known". */
  public static void report(String read) {
    Watch watch = CURRENT.get();
    boolean own = watch != null && watch.thread == Thread.currentThread();
    if (!own && ForkJoinTask.getPool() == ForkJoinPool.commonPool()) {
      // Nothing tells whose parallel stream this thread is working for.
      OPEN.forEach(open -> record(open, read));
    } else if (watch != null) {
      record(watch, read);
    }
  }

  /** Gives text back, and reports it as read if it has a {@linkplain Holes hole}. */
  @CanIgnoreReturnValue
  public static String text(String text) {
    if (isWatching() && Holes.in(text)) {
      List<String> options = Holes.options(text);
      report(
          "the input does not tell all of "
              + Holes.display(text)
              + (options.isEmpty() ? "" : " without " + String.join(" and ", options)));
    }
    return text;
  }

  private static void record(Watch watch, String read) {
    if (watch.firstRead == null) {
      watch.firstRead = read;
    }
  }

  private static <T> T under(Watch watch, Supplier<T> code) {
    Watch outer = CURRENT.get();
    CURRENT.set(watch);
    try {
      return code.get();
    } finally {
      CURRENT.set(outer);
    }
  }
}
