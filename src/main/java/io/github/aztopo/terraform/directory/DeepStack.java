package io.github.aztopo.terraform.directory;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.aztopo.value.Limits;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Runs work on a thread with a large stack. Following one reference takes some twenty Java frames,
 * so a default stack would overflow before a chain of them reached {@link Limits#DEPTH}.
 */
final class DeepStack {
  /** Only what is used of it takes memory. */
  private static final long STACK_BYTES = 64 << 20;

  private DeepStack() {}

  static <T> T call(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(null, task, "aztopo-evaluator", STACK_BYTES).start();
    try {
      return requireNonNull(Uninterruptibles.getUninterruptibly(task));
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    }
  }
}
