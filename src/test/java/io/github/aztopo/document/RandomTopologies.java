package io.github.aztopo.document;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.External;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.model.ValueBuilder;
import io.github.aztopo.model.ValueType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Makes awkward topologies from a seed. Few names, groups and subscriptions make many namesakes.
 */
public final class RandomTopologies {
  private static final ImmutableList<String> ODD =
      ImmutableList.of(
          "NO",
          "010",
          "1.10",
          "1e3",
          "0x1F",
          "null",
          "~",
          "<<",
          "7",
          "a,b",
          "a: b",
          "a #b",
          "-",
          "- a",
          "${x}",
          "{n}",
          "*a",
          "&a",
          "!a",
          "'",
          "\"",
          "\\",
          "a\nb",
          "a\r\n",
          "\ta",
          " a ",
          "é😀",
          "a\0\u0085\u2028\ufeff",
          "2024-01-01",
          "[a]",
          "? a",
          "a|b",
          "---",
          "x".repeat(1100));
  private static final ImmutableList<String> NAMES =
      ImmutableList.of("a", "b", "B", "c", "d", "ipconfig1");
  private static final ImmutableList<String> ADDRESSES =
      ImmutableList.of("10.0.0.4", "fd00::4", "::");

  private final Random random;
  private final List<String> subscriptions;
  private final List<String> groups;
  private final Topology.Builder topology = Topology.builder();
  private final Map<Ref<?>, Ref<?>> ids = new LinkedHashMap<>();

  private RandomTopologies(Random random) {
    this.random = random;
    this.subscriptions =
        pick(List.of(List.of(""), List.of("s1"), List.of("s1", "s2"), List.of("", "s1")));
    this.groups = pick(List.of(List.of("rg"), List.of("rg", "RG", "other", pick(ODD))));
  }

  /** Tries again while a name is ambiguous or taken, which the model refuses. */
  public static Topology of(long seed) {
    Random random = new Random(seed);
    for (int attempt = 0; ; attempt++) {
      try {
        return new RandomTopologies(random).build();
      } catch (InputException e) {
        if (attempt == 100) {
          throw e;
        }
      }
    }
  }

  private Topology build() {
    if (random.nextBoolean()) {
      topology.region("eastus").tag("Team", text());
    }
    for (ResourceType<?> type : ResourceType.values()) {
      for (int i = random.nextInt(4); i > 0; i--) {
        Ref<?> id = newId(type);
        ids.putIfAbsent(id, id);
      }
    }
    for (Ref<?> id : ids.keySet()) {
      if (random.nextInt(8) == 0) {
        topology.add(new External(id, Optional.empty()));
      } else if (!id.type().isInline()) {
        topology.add((Resource) instance(id.type(), id));
      }
    }
    for (int i = random.nextInt(5); i > 0; i--) {
      topology.add(Association.of(reference(IP_CONFIGURATION), reference(pick(Format.TARGETS))));
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      topology.add(
          new Unplaced(
              maybe(pick(ResourceType.values())),
              maybe(text()),
              maybe(newId(pick(ResourceType.values()))),
              new Origin(maybe(text()), maybe(text()), maybeInt()),
              text()));
    }
    return topology.build();
  }

  private <T extends Resource> Ref<T> newId(ResourceType<T> type) {
    String name = pick(random.nextInt(4) == 0 ? ODD : NAMES);
    return type.parent().isEmpty()
        ? Ref.of(type, pick(groups), name).withSubscription(pick(subscriptions))
        : someId(type.parent().get()).child(type, name);
  }

  private <T extends Resource> Ref<T> someId(ResourceType<T> type) {
    List<Ref<?>> known = ids.keySet().stream().filter(id -> id.type() == type).toList();
    return known.isEmpty() || random.nextInt(6) == 0 ? newId(type) : pick(known).as(type);
  }

  private <T extends Resource> Ref<T> reference(ResourceType<T> type) {
    return switch (random.nextInt(16)) {
      case 0 -> Ref.unknown(type);
      case 1 -> Ref.parse(type, "missing");
      case 2 -> Ref.parse(type, someId(type).shortPath());
      default -> someId(type);
    };
  }

  private Object instance(ValueType<?> type, Ref<?> id) {
    ValueBuilder builder = type instanceof ResourceType<?> it ? resource(it, id) : type.builder();
    for (Attribute<?, ?> attribute : type.attributes()) {
      if (attribute.childType().isPresent()) {
        attribute.setElements(builder, children(attribute.childType().get(), id));
        continue;
      }
      int count =
          switch (attribute.form()) {
            case REQUIRED -> 1;
            case DEFAULTED -> random.nextInt(3) / 2;
            case OPTIONAL, MAP -> random.nextInt(2);
            case LIST -> random.nextInt(3);
          };
      if (count > 0) {
        attribute.setElements(
            builder, Stream.generate(() -> value(attribute, id)).limit(count).toList());
      }
    }
    return builder.build();
  }

  private Resource.Builder resource(ResourceType<?> type, Ref<?> id) {
    Resource.Builder builder = type.builder(id).key(maybe(text())).external(random.nextInt(6) == 0);
    if (!type.attributes().isEmpty() && random.nextBoolean()) {
      builder.addUnknownAttribute(pick(type.attributes()).name());
    }
    return builder;
  }

  private List<Object> children(ResourceType<?> type, Ref<?> parent) {
    return ids.keySet().stream()
        .filter(id -> id.type() == type && id.parent().orElseThrow().equals(parent))
        .map(id -> instance(type, id))
        .toList();
  }

  private Object value(Attribute<?, ?> attribute, Ref<?> owner) {
    Class<?> type = attribute.elementType();
    if (type.isEnum()) {
      return pick(Arrays.asList(type.getEnumConstants()));
    }
    return switch (type.getSimpleName()) {
      case "Ref" -> reference(attribute.target().orElseThrow());
      case "String" -> text();
      case "Boolean" -> random.nextBoolean();
      case "Integer" -> number();
      case "Long" -> random.nextLong();
      case "Map" -> Maps.toMap(List.of(text(), text()), key -> text());
      case "Region" -> Region.of(pick(List.of("eastus", "West US", "no")));
      case "IpAddress" -> IpAddress.parse(pick(ADDRESSES));
      case "Cidr" -> Cidr.parse(pick(ADDRESSES) + pick(List.of("", "/8", "/32")));
      default -> instance(attribute.nestedType().orElseThrow(), owner);
    };
  }

  private String text() {
    return pick(pick(List.of(ODD, NAMES, List.of("", "team", "Team", "a/b", "(unknown)"))));
  }

  private int number() {
    return pick(List.of(-1, 0, 1, 4, 9, 10, 80, 443, Integer.MAX_VALUE));
  }

  private OptionalInt maybeInt() {
    return random.nextBoolean() ? OptionalInt.of(number()) : OptionalInt.empty();
  }

  private <T> Optional<T> maybe(T value) {
    return random.nextBoolean() ? Optional.of(value) : Optional.empty();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
