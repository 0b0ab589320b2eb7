package io.github.aztopo.plumbing;

import static java.util.Objects.requireNonNull;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The model's operations for other packages of this module. Java has no visibility between a
 * package and the world, so the model hands them to this package, which is not exported.
 */
public abstract class ModelAccess {
  private static volatile @Nullable ModelAccess instance;

  protected ModelAccess() {}

  /** Called by {@link Topology} as it is initialised. */
  public static void install(ModelAccess access) {
    instance = access;
  }

  /** The one instance. */
  public static ModelAccess model() {
    if (instance == null) {
      var unused = Topology.builder(); // Initialises the class.
    }
    return requireNonNull(instance);
  }

  /** Counts resources of a type that is not modelled. */
  public abstract void skip(Topology.Builder topology, String type, int count);

  /** Records a warning about the input. */
  public abstract void warn(Topology.Builder topology, String warning);

  /** The topology less the unplaced declarations that match. */
  public abstract Topology withoutUnplaced(Topology topology, Predicate<Unplaced> removed);

  /**
   * {@link Topology#merge}, with another judgement of two definitions that are not equal. Where
   * they merge, the one with a Terraform address is kept, or else the earlier.
   *
   * @param differences gives the ways in which the two conflict, in words, or none to merge them
   */
  public abstract Topology merge(
      List<Topology> inputs, BiFunction<Resource, Resource, List<String>> differences);

  /** The association, known to exist under that {@linkplain Association#azureId ID}. */
  public abstract Association withAzureId(Association association, String azureId);

  /** The association, derived by that rule. */
  public abstract Association withRule(Association association, String rule);
}
