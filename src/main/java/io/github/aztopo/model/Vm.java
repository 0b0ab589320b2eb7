package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** A virtual machine, as far as the network sees it. Disks, images and credentials are not kept. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = Vm.Builder.class)
public abstract class Vm extends Resource implements Tagged<Vm> {
  static final Schema<Vm, Builder> SCHEMA =
      Schema.of(Vm.class, Vm::builder, Builder::id, REGION, TAGS);

  public static final Attribute<Vm, ImmutableList<Ref<Nic>>> NICS =
      SCHEMA.list("nics", link(ResourceType.NIC), Vm::storedNics, Builder::nics);
  public static final Attribute<Vm, Integer> PRIMARY_NIC_INDEX =
      SCHEMA.defaulted(
          "primaryNicIndex",
          plain(Integer.class),
          Vm::storedPrimaryNicIndex,
          Builder::primaryNicIndex);
  public static final Attribute<Vm, Optional<String>> ZONE =
      SCHEMA.optional("zone", plain(String.class), Vm::storedZone, Builder::zone);
  public static final Attribute<Vm, Optional<String>> AVAILABILITY_SET =
      SCHEMA.optional(
          "availabilitySet",
          plain(String.class),
          Vm::storedAvailabilitySet,
          Builder::availabilitySet);
  public static final Attribute<Vm, Optional<String>> SIZE =
      SCHEMA.optional("size", plain(String.class), Vm::storedSize, Builder::size);
  public static final Attribute<Vm, Optional<OperatingSystem>> OPERATING_SYSTEM =
      SCHEMA.optional(
          "operatingSystem",
          plain(OperatingSystem.class),
          Vm::storedOperatingSystem,
          Builder::operatingSystem);
  public static final Attribute<Vm, Optional<String>> COMPUTER_NAME =
      SCHEMA.optional(
          "computerName", plain(String.class), Vm::storedComputerName, Builder::computerName);
  public static final Attribute<Vm, Boolean> STOPPED =
      SCHEMA.defaulted("stopped", plain(Boolean.class), Vm::storedStopped, Builder::stopped);

  Vm() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.VM, name));
  }

  /** An empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public final Builder toBuilder() {
    return builder().from(this);
  }

  @Override
  public abstract Ref<Vm> id();

  /** Its NICs, in order. A list that is unknown as a whole holds one unknown reference. */
  public final ImmutableList<Ref<Nic>> nics() {
    return NICS.get(this);
  }

  /** Which of its NICs is primary: the first by default, or {@link #NO_PRIMARY_NIC}. */
  public final int primaryNicIndex() {
    return PRIMARY_NIC_INDEX.get(this);
  }

  /** Its availability zone. */
  public final Optional<String> zone() {
    return ZONE.get(this);
  }

  /** The name of its availability set, which Azure keeps in the same resource group. */
  public final Optional<String> availabilitySet() {
    return AVAILABILITY_SET.get(this);
  }

  /** Its size, such as {@code Standard_B2ms}. */
  public final Optional<String> size() {
    return SIZE.get(this);
  }

  /** Its operating system. */
  public final Optional<OperatingSystem> operatingSystem() {
    return OPERATING_SYSTEM.get(this);
  }

  /** Its host name. */
  public final Optional<String> computerName() {
    return COMPUTER_NAME.get(this);
  }

  /**
   * Whether the input shows it stopped or deallocated. It is no part of equality. False by default.
   */
  public final boolean stopped() {
    return STOPPED.get(this);
  }

  /** The {@link #primaryNicIndex} of a VM with several NICs that marks none as primary, or many. */
  public static final int NO_PRIMARY_NIC = -1;

  /** Its primary NIC, if it has exactly one. */
  public final Optional<Ref<Nic>> primaryNic() {
    int index = nics().size() == 1 ? 0 : primaryNicIndex();
    return index >= 0 && index < nics().size() ? Optional.of(nics().get(index)) : Optional.empty();
  }

  @Override
  public final ImmutableSortedSet<String> zones() {
    return zone().isPresent() ? ImmutableSortedSet.of(zone().get()) : ImmutableSortedSet.of();
  }

  @Override
  abstract Optional<Region> storedRegion();

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  abstract ImmutableList<Ref<Nic>> storedNics();

  @Override
  final boolean listsAsUnknown(String attribute) {
    return super.listsAsUnknown(attribute.equals(ZONES.name()) ? ZONE.name() : attribute);
  }

  @Value.Default
  int storedPrimaryNicIndex() {
    return 0;
  }

  abstract Optional<String> storedZone();

  abstract Optional<String> storedAvailabilitySet();

  abstract Optional<String> storedSize();

  abstract Optional<OperatingSystem> storedOperatingSystem();

  abstract Optional<String> storedComputerName();

  @Value.Auxiliary
  @Value.Default
  boolean storedStopped() {
    return false;
  }

  /** Builds a {@link Vm}. */
  public static final class Builder extends ImmutableVm.Builder
      implements Resource.Builder, Resource.LocatedBuilder<Builder>, Tagged.Builder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(Vm other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    @Override
    public Builder tags(Map<String, String> all) {
      tags = Tags.of(all);
      return tags(tags);
    }

    @Override
    public Builder putTag(String name, String value) {
      return tags(tags.with(name, value));
    }

    /** Adds to {@link Vm#nics} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addNic(String name) {
      return addNic(Ref.parse(ResourceType.NIC, name));
    }
  }
}
