package io.github.aztopo.analysis;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;

/**
 * The loss of one VM, availability zone or region. Its name is looked up when an {@link Outage} is
 * worked out, where one that the topology does not have is an error.
 *
 * @param kind what is lost
 * @param name its name, as {@link #vm}, {@link #zone} and {@link #region} take it
 */
public record Failure(Kind kind, String name) {
  /** What can be lost. */
  public enum Kind {
    VM("VM"),
    ZONE("zone"),
    REGION("region");

    private final String noun;

    Kind(String noun) {
      this.noun = noun;
    }

    /** What a sentence calls it. */
    @JsonValue
    @Override
    public String toString() {
      return noun;
    }
  }

  /** Rejects nulls. */
  public Failure {
    requireNonNull(kind);
    requireNonNull(name);
  }

  /**
   * The loss of a VM, given as {@code NAME}, {@code GROUP/NAME}, a full ID or a key. The name of a
   * scale set stands for one of its instances.
   */
  public static Failure vm(String name) {
    return new Failure(Kind.VM, name);
  }

  /** The loss of a zone, given as {@code REGION/N}, such as {@code eastus2/1}. */
  public static Failure zone(String regionAndZone) {
    return new Failure(Kind.ZONE, regionAndZone);
  }

  /** The loss of a region, given by its short name or display name. */
  public static Failure region(String name) {
    return new Failure(Kind.REGION, name);
  }

  /** Such as {@code zone eastus2/1}. */
  @Override
  public String toString() {
    return kind + " " + name;
  }
}
