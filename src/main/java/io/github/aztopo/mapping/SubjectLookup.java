package io.github.aztopo.mapping;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the VMs or NICs that a person means by a name or by a key. */
final class SubjectLookup {
  private final Topology topology;
  private final ResourceType<?> type;
  private final Map<String, List<Ref<?>>> byKey = new HashMap<>();

  SubjectLookup(Topology topology, ResourceType<?> type) {
    this.topology = topology;
    this.type = type;
    for (Resource subject : topology.all(type)) {
      subject
          .key()
          .ifPresent(
              key -> byKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(subject.id()));
    }
  }

  List<Ref<?>> byKey(String key) {
    return byKey.getOrDefault(key, List.of());
  }

  List<Ref<?>> byNameOrKey(String text) {
    List<? extends Ref<?>> named = byName(text);
    return named.isEmpty()
        ? byKey(text)
        : ImmutableSet.<Ref<?>>builder().addAll(named).addAll(byKey(text)).build().asList();
  }

  private List<? extends Ref<?>> byName(String text) {
    try {
      return topology.candidates(Ref.parse(type, text));
    } catch (InputException notAName) {
      return List.of(); // A key can be any text.
    }
  }

  private String unmistakable(Ref<?> id) {
    return topology.candidates(id.withoutSubscription()).size() == 1 ? id.toString() : id.text();
  }

  InputException ambiguity(String text, List<Ref<?>> candidates) {
    return new InputException(
        "\""
            + text
            + "\" is the name or key of "
            + candidates.size()
            + " "
            + type
            + "s: "
            + Names.list(Lists.transform(candidates, this::unmistakable))
            + ". Write one of those.");
  }
}
