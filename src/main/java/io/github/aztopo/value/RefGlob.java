package io.github.aztopo.value;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Glob;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A reference in whose names {@code *} is any text, such as {@code web-*}{@code /blue}. */
public final class RefGlob {
  private RefGlob() {}

  /** Whether any of its names holds a {@code *}, which no name in Azure does. */
  public static boolean isGlob(Ref<?> written) {
    return written.toString().contains("*");
  }

  /** Whether an ID fits in each part that both of them state. */
  public static boolean fits(Ref<?> written, Ref<?> id) {
    return written.type() == id.type()
        && Glob.of(written.name()).matches(id.name())
        && fits(written.resourceGroup(), id.resourceGroup())
        && fits(written.subscription(), id.subscription())
        && (written.parent().isEmpty()
            || id.parent().filter(parent -> fits(written.parent().get(), parent)).isPresent());
  }

  private static boolean fits(Optional<String> glob, Optional<String> text) {
    return glob.isEmpty() || text.isEmpty() || Glob.of(glob.get()).matches(text.get());
  }

  /** Whether something with no identity yet, or with a generated name, could turn out to fit. */
  public static boolean mayFitMore(Ref<?> written, Topology topology) {
    Glob name = Glob.of(written.name());
    return topology.unplaced().stream()
            .anyMatch(it -> it.is(written.type()) && it.name().flatMap(name::test).orElse(true))
        || idsOf(written.type(), topology)
            .anyMatch(
                id ->
                    Holes.in(id.toString())
                        && !fits(written, id)
                        && name.test(id.name()).orElse(true));
  }

  /** Whether nothing fits, and nothing could. */
  public static boolean fitsNothing(Ref<?> written, Topology topology) {
    return idsOf(written.type(), topology).noneMatch(id -> fits(written, id))
        && !mayFitMore(written, topology);
  }

  /**
   * The IDs that fit, those outside the input that it refers to included.
   *
   * @throws InputException if none does, and none {@linkplain #mayFitMore could}
   */
  public static ImmutableList<Ref<?>> resolve(Ref<?> written, Topology topology) {
    ImmutableList<Ref<?>> found =
        idsOf(written.type(), topology).filter(id -> fits(written, id)).collect(toImmutableList());
    if (found.isEmpty() && !mayFitMore(written, topology)) {
      List<String> others = idsOf(written.type(), topology).map(topology::displayName).toList();
      throw new InputException(
          "No "
              + written.type()
              + " fits \""
              + written
              + "\"."
              + (others.isEmpty() ? "" : " Choose from: " + Names.list(others) + "."));
    }
    return found;
  }

  private static Stream<Ref<?>> idsOf(ResourceType<?> type, Topology topology) {
    Set<Ref<?>> ids = new HashSet<>();
    Consumer<Ref<?>> add =
        id -> {
          for (Ref<?> part = id; part != null; part = part.parent().orElse(null)) {
            if (part.type() == type && !part.isUnknown()) {
              ids.add(part);
            }
          }
        };
    for (Resource resource : topology.resources()) {
      add.accept(resource.id());
      resource.references().forEach(add);
    }
    topology.externals().forEach(external -> add.accept(external.id()));
    topology.associations().forEach(association -> add.accept(association.target()));
    return ids.stream().filter(id -> topology.status(id) != RefStatus.DANGLING).sorted();
  }
}
