package io.github.aztopo.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Consumes items on a second thread while the caller produces more. A few need no thread. */
public final class Pipeline<T> {
  private static final int BATCH = 128;

  private final SecondThread thread = new SecondThread();
  private final Consumer<T> consumer;
  private List<T> batch = new ArrayList<>();
  private boolean started;

  private Pipeline(Consumer<T> consumer) {
    this.consumer = consumer;
  }

  /**
   * Returns or throws what {@code producer.apply(consumer)} would, provided that the two share
   * nothing and that an item is left alone once it is handed over.
   */
  public static <T, R> R run(Function<Consumer<T>, R> producer, Consumer<T> consumer) {
    Pipeline<T> pipeline = new Pipeline<>(consumer);
    try {
      return producer.apply(pipeline::add);
    } finally {
      // The consumer's failure is at an earlier place than the producer's, so it replaces that.
      pipeline.finish();
    }
  }

  private void add(T item) {
    batch.add(item);
    if (batch.size() == BATCH) {
      started = true;
      thread.submit(takeBatch());
    }
  }

  private void finish() {
    try (thread) {
      if (started) {
        thread.submit(takeBatch());
      } else {
        takeBatch().run();
      }
    }
  }

  private Runnable takeBatch() {
    List<T> items = batch;
    batch = new ArrayList<>();
    return () -> items.forEach(consumer);
  }
}
