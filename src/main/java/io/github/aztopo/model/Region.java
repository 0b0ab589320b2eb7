package io.github.aztopo.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.CharMatcher;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import org.jspecify.annotations.Nullable;

/**
 * An Azure region. {@code East US} and {@code eastus} are the same one.
 *
 * @param name the short name, in lower case and without spaces
 */
public record Region(@JsonValue String name) implements Comparable<Region> {
  /** Normalises the name. */
  public Region {
    name = Names.fold(CharMatcher.whitespace().removeFrom(name));
    String known = Holes.replace(name, hole -> "");
    if (name.isEmpty()
        || !CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.is('-'))
            .matchesAllOf(known)) {
      throw new InputException(
          "\"" + name + "\" is not a region. Write one such as eastus or East US.");
    }
  }

  /** The region with this short name or display name. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Region of(String name) {
    return new Region(name);
  }

  /**
   * Whether the input tells the name. A template that is read without a location has a region that
   * it does not name: that region equals itself, and {@linkplain #couldBe could be} any other.
   */
  public boolean isKnown() {
    return !Holes.in(name);
  }

  /** Whether this is that region, or could turn out to be. */
  public boolean couldBe(Region other) {
    return Holes.couldBeSameName(name, other.name);
  }

  @Override
  public int compareTo(Region other) {
    return name.compareTo(other.name);
  }

  @Override
  public String toString() {
    return Holes.display(name);
  }

  // A record's own methods are generated on first use, which the command line's start would feel.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Region that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
