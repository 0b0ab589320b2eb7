package io.github.aztopo.value;

import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Parses each ID and region of one input once: an estate repeats the same few subnets and pools
 * many thousands of times. Not thread-safe.
 */
public final class IdCache {
  /** Stands in an ID for a subscription that is not known. Parsing drops it. */
  public static final String NO_SUBSCRIPTION = "71937193-7193-7193-7193-719371937193";

  private final Map<String, Optional<Ref<?>>> ids = new HashMap<>();
  private final Map<String, Region> regions = new HashMap<>();
  private final Set<Ref<?>> rootsWithoutSubscription = new LinkedHashSet<>();

  /** The resource with this full ID, if its type is modelled. */
  public Optional<Ref<?>> tryParse(String id) {
    return ids.computeIfAbsent(id, text -> Ref.tryParseId(text).map(this::settle));
  }

  /** Whether this is the full ID of a resource of that type. */
  public boolean names(String id, ResourceType<?> type) {
    return tryParse(id).filter(ref -> ref.type() == type).isPresent();
  }

  /**
   * The resource with this full ID.
   *
   * @throws InputException if it is no ID, or that of another type
   */
  public <T extends Resource> Ref<T> parse(ResourceType<T> type, String id) {
    Ref<?> ref = tryParse(id).orElse(null);
    if (ref != null && ref.type() == type) {
      return ref.as(type);
    }
    if (id.startsWith("/")) {
      return Ref.parse(type, id); // It throws, and says what is wrong.
    }
    throw new InputException("\"" + id + "\" is not the ID of a " + type + ". Give its full ID.");
  }

  Region region(String name) {
    return regions.computeIfAbsent(name, Region::of);
  }

  /** Records a reference that was made from names and not from an ID. */
  public <T extends Resource> Ref<T> mention(Ref<T> ref) {
    if (ref.subscription().isEmpty()) {
      rootsWithoutSubscription.add(ref.root());
    }
    return ref;
  }

  /** The top-level resources that were named without a subscription. */
  public Set<Ref<?>> rootsWithoutSubscription() {
    return rootsWithoutSubscription;
  }

  private Ref<?> settle(Ref<?> ref) {
    boolean placeholder = ref.subscription().orElse("").equals(NO_SUBSCRIPTION);
    return placeholder ? mention(ref.withoutSubscription()) : ref;
  }
}
