package io.github.aztopo.value;

import java.util.Locale;

/**
 * What one evaluation of a Terraform directory or an ARM template may use. A few lines of either
 * language can ask for more time or memory than any machine has, so an evaluator reports its work
 * here <em>before</em> doing it, and is stopped by a {@link LimitException}.
 *
 * <p>One instance serves one reading, on one thread.
 */
public final class Limits {
  /** The size of one source file. */
  public static final int FILE_BYTES = 8 << 20;

  /** How deep the brackets and blocks of a source file nest. */
  public static final int NESTING = 200;

  /** How many evaluations wait on one another. A thread's default stack holds that many. */
  public static final int DEPTH = 500;

  /** The instances of all resources and modules together. */
  public static final int INSTANCES = 500_000;

  /** The expressions evaluated and the elements visited. */
  public static final long STEPS = 50_000_000;

  /** The length of one text. */
  public static final int TEXT_LENGTH = 8 << 20;

  /** The elements of one collection. */
  public static final int ELEMENTS = 1_000_000;

  /** All the values produced, or half of the heap if that is less. */
  public static final long PRODUCED_BYTES = 1L << 30;

  private static final int BYTES_PER_ELEMENT = 32;
  private static final int BYTES_PER_INSTANCE = 1024;
  private static final int TREE_BYTES_PER_BYTE = 12;

  private final long mostBytes = Math.min(PRODUCED_BYTES, Runtime.getRuntime().maxMemory() / 2);
  private long bytes;
  private long steps;
  private long instances;
  private int depth;

  /** Checks the size of a file that is about to be read. */
  public static void checkFileSize(long size) {
    if (size > FILE_BYTES) {
      throw exceeded("The file has more than %,d bytes. Split it.", FILE_BYTES);
    }
  }

  /** Counts a source file that is about to be parsed into a tree that is kept. */
  public void parsed(long size) {
    checkFileSize(size);
    produce(size * TREE_BYTES_PER_BYTE);
  }

  /** Checks the level that a parser has reached. */
  public static void checkNesting(int level) {
    if (level > NESTING) {
      throw exceeded("This nests more than %,d levels deep. Give its parts names.", NESTING);
    }
  }

  /** Starts an evaluation that others wait on, as one step. Call {@link #leave} in a finally. */
  public void enter() {
    step(1);
    if (depth == DEPTH) {
      throw exceeded("More than %,d values depend on one another in a chain. Shorten it.", DEPTH);
    }
    depth++;
  }

  /** Ends what {@link #enter} started. */
  public void leave() {
    depth--;
  }

  /** Counts work that produces nothing to keep, such as a comparison or a search. */
  public void step(long count) {
    if (count > STEPS - steps) {
      throw exceeded("Evaluating takes more than %,d steps. Look for loops within loops.", STEPS);
    }
    steps += count;
  }

  /** Counts instances of a resource or module that are about to be made. */
  public void instances(long count) {
    if (count > INSTANCES - instances) {
      throw exceeded("There are more than %,d instances. Read a part at a time.", INSTANCES);
    }
    instances += count;
    produce(count * BYTES_PER_INSTANCE);
  }

  /** Counts a text that is about to be made. */
  public void text(long length) {
    if (length > TEXT_LENGTH) {
      throw exceeded("This makes a text of more than %,d characters. Shorten it.", TEXT_LENGTH);
    }
    produce(length * Character.BYTES);
  }

  /** Counts a collection that is about to be made. */
  public void elements(long count) {
    if (count > ELEMENTS) {
      throw exceeded("This makes a collection of more than %,d elements. Split it.", ELEMENTS);
    }
    step(count);
    produce(count * BYTES_PER_ELEMENT);
  }

  private void produce(long count) {
    bytes += count;
    if (bytes > mostBytes) {
      throw exceeded(
          "Evaluating produces more than %,d MiB of values. Read a part at a time"
              + (mostBytes < PRODUCED_BYTES ? ", or give Java more memory with -Xmx." : "."),
          mostBytes >> 20);
    }
  }

  private static LimitException exceeded(String message, long limit) {
    return new LimitException(String.format(Locale.ROOT, message, limit));
  }
}
