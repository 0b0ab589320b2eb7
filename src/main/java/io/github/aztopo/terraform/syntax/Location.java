package io.github.aztopo.terraform.syntax;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Optional;

/** How a generated file finds a resource when Terraform plans. */
public sealed interface Location {
  /** Where the resource has stood. */
  List<Slot> slots();

  /** By its resource group and name, under whatever key. The slots only detect a rename. */
  record ByName(ImmutableList<Slot> slots) implements Location {}

  /**
   * At one address, and only while the names there fit. This is for a child, whose parent's ID is
   * unknown until it is applied, and for a resource whose name is generated or not unique.
   */
  record ByAddress(Occupant own, Optional<Occupant> parent) implements Location {
    @Override
    public List<Slot> slots() {
      return List.of(own.slot());
    }
  }

  /**
   * Not at all: the module does not declare it, so its ID is written out.
   *
   * @param createdBy the module call that creates it, if this module has that call
   */
  record ById(String id, Optional<String> createdBy) implements Location {
    @Override
    public List<Slot> slots() {
      return List.of();
    }
  }

  /**
   * What is expected at an address.
   *
   * @param name {@code group/name} or, for a child, its own name. Where any instance of the block
   *     has a generated part, that name is {@link #ANY} for all of them: one unknown name would
   *     leave Terraform unable to tell which associations exist.
   */
  record Occupant(Slot slot, EndType type, String name) {
    public static final String ANY = "*";

    public boolean anyGroup() {
      return name.startsWith(ANY + "/");
    }

    public boolean anyName() {
      return name.endsWith(ANY);
    }

    /** As the file computes it for the instance in the slot. */
    public String taggedName() {
      return type.tag + ":" + name;
    }
  }
}
