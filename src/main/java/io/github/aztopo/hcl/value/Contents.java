package io.github.aztopo.hcl.value;

import io.github.aztopo.value.Limits;

/**
 * A summary of a value.
 *
 * @param traits the constants below that apply to it or to any value inside it
 * @param size how many values a walk over it visits; a shared part counts each time
 */
public record Contents(int traits, long size, int depth) {
  public static final int UNKNOWN = 1;
  public static final int HOLES = 2;
  public static final int SENSITIVE = 4;
  public static final int LAZY = 8;

  /** Its order depends on something unknown. */
  public static final int UNORDERED = 16;

  static final Contents PLAIN = leaf(0);

  private static final int MAX_SIZE = 10 * Limits.ELEMENTS;

  static Contents leaf(int traits) {
    return new Contents(traits, 1, 0);
  }

  static Contents of(Iterable<Value> elements, int ownTraits) {
    int traits = ownTraits;
    long size = 1;
    int depth = 0;
    for (Value element : elements) {
      Contents contents = element.contents();
      traits |= contents.traits;
      size += contents.size;
      depth = Math.max(depth, contents.depth);
    }
    // Sharing lets a few lines make a value that no walk would finish.
    Limits.checkNesting(depth + 1);
    if (size > MAX_SIZE) {
      new Limits().elements(size);
    }
    return new Contents(traits, size, depth + 1);
  }
}
