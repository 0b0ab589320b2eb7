package io.github.aztopo.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;

/**
 * A resource that can have tags. As in Azure, a tag's name is compared without letter case.
 *
 * @param <R> its class
 */
public interface Tagged<R extends Resource> {
  /**
   * A copy that has this tag, in place of any of that name. Its other tags may still be unknown.
   */
  default R withTag(String name, String value) {
    return Tags.replace(this, ((Resource) this).storedTags().with(name, value));
  }

  /** A copy that has no tag of that name. */
  default R withoutTag(String name) {
    return Tags.replace(this, ((Resource) this).storedTags().without(name));
  }

  /**
   * The builder of such a resource.
   *
   * @param <B> its class
   */
  interface Builder<B> {
    /** Adds a tag, in place of any of that name. */
    @CanIgnoreReturnValue
    B putTag(String name, String value);

    /** Adds each tag as {@link #putTag} does. */
    @CanIgnoreReturnValue
    @SuppressWarnings("unchecked") // Each builder gives its own class as B.
    default B putAllTags(Map<String, String> tags) {
      tags.forEach(this::putTag);
      return (B) this;
    }

    /** Sets all its tags. */
    @CanIgnoreReturnValue
    B tags(Map<String, String> tags);
  }
}
