package io.github.aztopo.concurrent;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Runs tasks in order beside the caller. The thread starts with the first task, and closing waits
 * for the last. What a task throws is thrown to the caller, and the tasks after it are dropped.
 */
public final class SecondThread implements AutoCloseable {
  /** Keeps a quick caller from filling the heap with tasks. */
  private static final int MOST_WAITING = 8;

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "aztopo"));
  private final Queue<Future<?>> waiting = new ArrayDeque<>();
  // Only the second thread uses it.
  private boolean failed;

  /** Adds a task. */
  public void submit(Runnable task) {
    waitUntilAtMost(MOST_WAITING - 1);
    waiting.add(
        thread.submit(
            () -> {
              if (!failed) {
                failed = true;
                task.run();
                failed = false;
              }
            }));
  }

  @Override
  public void close() {
    thread.shutdown();
    waitUntilAtMost(0);
  }

  private void waitUntilAtMost(int tasks) {
    try {
      while (waiting.size() > tasks) {
        Uninterruptibles.getUninterruptibly(waiting.remove());
      }
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    }
  }
}
