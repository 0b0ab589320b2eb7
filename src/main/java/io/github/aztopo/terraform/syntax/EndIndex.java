package io.github.aztopo.terraform.syntax;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The possible ends of associations that an input holds, found as a generated file names them. */
public final class EndIndex {
  /**
   * A resource that the input defines, describes or declares.
   *
   * @param declaration the address of its own block, and not that of a parent that lists it
   */
  public record End(Ref<?> id, EndName name, Optional<TerraformAddress> declaration) {}

  private final ModulePath module;
  private final Map<Ref<?>, End> byId = new LinkedHashMap<>();
  private final ListMultimap<EndName, End> byName = ArrayListMultimap.create(16, 1);
  private final Supplier<Map<Slot, End>> bySlot = Suppliers.memoize(this::indexSlots);
  private boolean hasGeneratedNames;
  private boolean hasNamesakes;

  public EndIndex(Topology topology, ModulePath module) {
    this.module = module;
    for (EndType type : EndType.values()) {
      for (Resource resource : topology.all(type.modelType)) {
        add(type, resource.id(), resource.origin());
      }
      for (External external : topology.externals()) {
        if (external.id().type() == type.modelType && external.origin().isPresent()) {
          add(type, external.id(), external.origin());
        }
      }
    }
  }

  private void add(EndType type, Ref<?> id, Optional<Origin> origin) {
    End end =
        new End(
            id,
            EndName.of(id),
            TerraformAddress.in(origin).filter(at -> at.type().equals(type.blockType)));
    if (byId.putIfAbsent(id, end) == null) {
      byName.put(end.name(), end);
      hasGeneratedNames |= end.name().isGenerated();
      hasNamesakes |= byName.get(end.name()).size() > 1;
    }
  }

  private Map<Slot, End> indexSlots() {
    Map<Slot, End> slots = new HashMap<>();
    for (End end : all()) {
      end.declaration()
          .filter(address -> address.module().equals(module))
          .ifPresent(address -> slots.put(Slot.of(address), end));
    }
    return slots;
  }

  public Collection<End> all() {
    return byId.values();
  }

  public boolean contains(Ref<?> id) {
    return byId.containsKey(id);
  }

  public Optional<TerraformAddress> declarationOf(Ref<?> id) {
    return Optional.ofNullable(byId.get(id)).flatMap(End::declaration);
  }

  /** Its name, with its subscription if it has a namesake. */
  public EndName nameOf(Ref<?> id) {
    End known = byId.get(id);
    if (known != null && !hasNamesakes) {
      return known.name();
    }
    EndName name = EndName.of(id);
    return byName.get(name).stream().allMatch(end -> end.id().equals(id))
        ? name
        : name.inSubscription(id.subscription().orElse(""));
  }

  /**
   * What a file means by a name. One input may tell a generated name and the next may not, so such
   * a name also means whatever fits it at the address where it stood.
   */
  public Optional<Ref<?>> find(EndName name, @Nullable Location location) {
    List<End> namesakes = byName.get(name.inSubscription(""));
    for (End end : namesakes) {
      if (name.subscription().isEmpty()
          ? namesakes.size() == 1
          : end.id().subscription().map(name.subscription()::equals).orElse(true)) {
        return Optional.of(end.id());
      }
    }
    if (location == null || (namesakes.isEmpty() && !hasGeneratedNames && !name.isGenerated())) {
      return Optional.empty();
    }
    if (location instanceof Location.ById literal) {
      return Ref.tryParseId(literal.id()).filter(this::contains);
    }
    for (Slot slot : location.slots()) {
      End end = bySlot.get().get(slot);
      if (end != null && name.couldBe(end.name())) {
        return Optional.of(end.id());
      }
    }
    return Optional.empty();
  }
}
