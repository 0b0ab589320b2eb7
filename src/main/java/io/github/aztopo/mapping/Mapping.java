package io.github.aztopo.mapping;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Selectors;
import java.util.List;
import java.util.Set;

/**
 * Says who belongs in which pool. Build one from the factories of {@link MappingRule}.
 *
 * <pre>{@code
 * Associations associations =
 *     Mapping.of(nicPrefix("app-poc").to("app-lb"), vmPrefix("db").to("db-lb/db-address-pool"))
 *         .derive(topology);
 * }</pre>
 *
 * <p>A mapping is immutable and thread-safe. Its result depends neither on the order of its rules
 * nor on that of the topology's input.
 */
public abstract class Mapping {
  Mapping() {}

  /**
   * Rules, or whole mappings, that add up: a VM that two of them take joins the targets of both.
   */
  public static Mapping of(Mapping... parts) {
    return of(List.of(parts));
  }

  /** Rules, or whole mappings, that add up. */
  public static Mapping of(Iterable<? extends Mapping> parts) {
    ImmutableList<Mapping> copy = ImmutableList.copyOf(parts);
    return new Mapping() {
      @Override
      void apply(Derivation run, Taken hidden, Taken taken) {
        copy.forEach(part -> part.apply(run, hidden, taken));
      }
    };
  }

  /**
   * This mapping, then {@code fallback} for what it left. A VM is left if neither it nor any of its
   * NICs was taken; a NIC is left if neither it nor its whole VM was.
   */
  public final Mapping orElse(Mapping fallback) {
    requireNonNull(fallback);
    Mapping first = this;
    return new Mapping() {
      @Override
      void apply(Derivation run, Taken hidden, Taken taken) {
        Taken earlier = new Taken();
        first.apply(run, hidden, earlier);
        taken.addAll(earlier);
        earlier.addAll(hidden);
        fallback.apply(run, earlier, taken);
      }
    };
  }

  /** This mapping, for which any VM that no rule takes is an error. */
  public final Mapping requiringAllVms() {
    return requiringVms(Selectors.matching("in the topology", vm -> true));
  }

  /** This mapping, for which a VM that the selector chooses and no rule takes is an error. */
  public final Mapping requiringVms(Selector<? super Vm> required) {
    requireNonNull(required);
    Mapping rules = this;
    return new Mapping() {
      @Override
      void apply(Derivation run, Taken hidden, Taken taken) {
        rules.apply(run, hidden, taken);
        run.require(required);
      }
    };
  }

  /**
   * The associations that the rules give. Those already in the topology are neither added nor
   * removed: {@link #reconcile} does that.
   *
   * @throws MappingException with every problem at once
   */
  public final Associations derive(Topology topology) {
    return new Associations(this, topology, new Derivation(topology, Set.of(), null).run(this));
  }

  /**
   * What to add and remove so that the pools that the rules target hold just what the rules give.
   *
   * @throws MappingException with every problem at once, such as a pool that only {@link
   *     MappingRule#tagValues} could tell from an unrelated one
   */
  public final Reconciliation reconcile(Topology topology) {
    GovernedAssociations governed = new GovernedAssociations(topology);
    List<Association> derived = new Derivation(topology, Set.of(), governed).run(this);
    return new Reconciliation(topology, derived, governed::contains);
  }

  /** Applies the rules to all but {@code hidden}, and adds what they take to {@code taken}. */
  abstract void apply(Derivation run, Taken hidden, Taken taken);
}
