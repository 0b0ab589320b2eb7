package io.github.aztopo.traffic;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.model.Ref;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The hops down to pools and NAT rules, as each family of resources adds them. Read-only once
 * built.
 */
final class Hops {
  final ListMultimap<Ref<?>, Hop> from = ArrayListMultimap.create();
  final ListMultimap<Ref<?>, Hop> into = ArrayListMultimap.create();

  /** For each node, why the input may not show every hop that leaves it, or that enters it. */
  final Map<Ref<?>, String> moreFrom = new HashMap<>();

  final Map<Ref<?>, String> moreInto = new HashMap<>();

  void add(Ref<?> source, Ref<?> destination) {
    add(Hop.of(source, destination));
  }

  void add(Hop hop) {
    // Unknown references are all equal, but need not mean the same resource.
    if (!hop.from().isUnknown()) {
      from.put(hop.from(), hop);
    }
    if (!hop.to().isUnknown()) {
      into.put(hop.to(), hop);
    }
  }

  void mayLeave(Ref<?> node, Optional<String> reason) {
    reason.ifPresent(clause -> moreFrom.putIfAbsent(node, clause));
  }

  void mayEnter(Ref<?> node, Optional<String> reason) {
    reason.ifPresent(clause -> moreInto.putIfAbsent(node, clause));
  }
}
