package io.github.aztopo.terraform.directory;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.read.Azurerm;
import io.github.aztopo.terraform.read.Instance;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.terraform.read.Values;
import io.github.aztopo.terraform.syntax.Hcl;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.Count;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModuleCall;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Source;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Attributes that a configuration does not tell: those from a state, and those the user gave. */
final class KnownValues {
  private static final ImmutableSet<String> ASSIGNED =
      ImmutableSet.of("id", "fqdn", "private_ip_address", "private_ip_addresses");

  // By block, then by instance as the skeleton spells it.
  private final Map<String, Map<String, Map<String, Object>>> stored = new HashMap<>();
  private final Map<String, Map<String, Map<String, Object>>> given = new HashMap<>();

  /** Takes what a state holds of the blocks that the configuration has. */
  void addState(Source state, List<ModuleTree> modules) {
    Set<String> types =
        modules.stream()
            .flatMap(module -> module.declarations.all().values().stream())
            .filter(block -> block.labels().size() == 2)
            .map(block -> block.labels().get(0))
            .collect(toImmutableSet());
    for (Instance instance : TerraformJson.instances(state, types::contains)) {
      attributesOf(stored, TerraformAddress.parse(instance.origin().toString()))
          .putAll(
              Maps.filterEntries(
                  Values.object(Values.typed(instance.attributes())),
                  attribute ->
                      isWhollyKnown(attribute.getValue())
                          && mayTell(instance, attribute.getKey())));
    }
  }

  /**
   * The configuration alone says what a modelled resource is to be. A state adds what Azure
   * assigned.
   */
  private static boolean mayTell(Instance instance, String attribute) {
    return instance.data()
        || !Azurerm.isModelled(instance.type())
        || AzureIds.PARTS.contains(attribute)
        || ASSIGNED.contains(attribute)
        || (attribute.equals("ip_address") && instance.type().equals("azurerm_public_ip"));
  }

  /**
   * Takes a JSON value for an instance's address followed by attribute names, or an object for the
   * instance.
   */
  void addGiven(String target, String json, List<ModuleTree> modules) {
    Object value = parse(target, json);
    for (int end = target.length(); end > 0; end = target.lastIndexOf('.', end - 1)) {
      Optional<TerraformAddress> address = tryParse(target.substring(0, end));
      if (address.isPresent()) {
        check(target, address.get(), value, modules);
        merge(attributesOf(given, address.get()), Values.object(value));
        return;
      }
      value = Map.of(target.substring(target.lastIndexOf('.', end - 1) + 1, end), value);
    }
    throw new InputException(
        "\""
            + target
            + "\" is no attribute of a resource or data source. Write one such as data.azurerm_resource_group.main.location.");
  }

  boolean hasStored(String block) {
    return stored.containsKey(block);
  }

  boolean hasGiven(String block) {
    return given.containsKey(block);
  }

  /** Whether the user gave that attribute for a block. */
  boolean isGiven(String block, String attribute) {
    return given.getOrDefault(block, Map.of()).values().stream()
        .anyMatch(values -> values.containsKey(attribute));
  }

  /** An HCL map from each instance of a block to the wanted attributes that the state holds. */
  String storedTable(String block, Predicate<String> wanted) {
    return hcl(
        Maps.transformValues(
            stored.getOrDefault(block, Map.of()), values -> Maps.filterKeys(values, wanted::test)));
  }

  /** An HCL map from each instance of a block to the attributes that the user gave. */
  String givenTable(String block) {
    return hcl(given.getOrDefault(block, Map.of()));
  }

  private static Map<String, Object> attributesOf(
      Map<String, Map<String, Map<String, Object>>> table, TerraformAddress address) {
    String instance =
        address.module().calls().stream().map(call -> key(call.index())).collect(joining())
            + key(address.index());
    return table
        .computeIfAbsent(block(address), block -> new HashMap<>())
        .computeIfAbsent(instance, key -> new HashMap<>());
  }

  /** The counterpart of {@link Repetition#instance}. */
  private static String key(Optional<TerraformAddress.Index> index) {
    return index
        .map(
            one ->
                "["
                    + (one instanceof Count count
                        ? String.valueOf(count.value())
                        : ((TerraformAddress.Key) one).value())
                    + "]")
        .orElse("");
  }

  private static String block(TerraformAddress address) {
    return ModuleTree.qualify(
        Lists.transform(address.module().calls(), ModuleCall::name),
        (address.mode() == TerraformAddress.Mode.DATA ? "data." : "")
            + address.type()
            + "."
            + address.name());
  }

  private static void check(
      String target, TerraformAddress address, Object value, List<ModuleTree> modules) {
    Map<String, Block> blocks = new LinkedHashMap<>();
    for (ModuleTree module : modules) {
      Maps.filterValues(module.declarations.all(), block -> block.labels().size() == 2)
          .forEach((symbol, block) -> blocks.put(module.qualify(symbol), block));
    }
    Block block = blocks.get(block(address));
    if (block == null) {
      throw new InputException(
              "The configuration has no "
                  + block(address)
                  + "."
                  + Names.suggest(block(address), blocks.keySet()))
          .at(target);
    }
    if (block.repetition().isPresent() != address.index().isPresent()) {
      throw new InputException(
              "Give an instance's key or index exactly where the block has for_each or count.")
          .at(target);
    }
    if (!(value instanceof Map<?, ?>)) {
      throw new InputException(
              "Name an attribute after the address, or give an object of attributes.")
          .at(target);
    }
  }

  private static Optional<TerraformAddress> tryParse(String text) {
    try {
      return Optional.of(TerraformAddress.parse(text));
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  private static Object parse(String target, String json) {
    try {
      return Json.read(
          Source.of(target, "[" + json + "]"),
          parser -> {
            parser.nextToken();
            List<Object> values = Values.list(Values.readTyped(parser));
            if (values.size() != 1 || parser.nextToken() != null) {
              throw new InputException("Not one value.");
            }
            return values.get(0);
          });
    } catch (InputException e) {
      throw new InputException("Its value is not JSON. Text goes in double quotes.").at(target);
    }
  }

  private static void merge(Map<String, Object> into, Map<String, Object> added) {
    added.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?>) {
            Map<String, Object> merged = new HashMap<>(Values.object(into.get(name)));
            merge(merged, Values.object(value));
            into.put(name, merged);
          } else {
            into.put(name, value);
          }
        });
  }

  private static boolean isWhollyKnown(Object value) {
    return value != Values.UNKNOWN
        && Stream.concat(Values.object(value).values().stream(), Values.list(value).stream())
            .allMatch(KnownValues::isWhollyKnown);
  }

  private static String hcl(Object value) {
    if (value instanceof Map<?, ?>) {
      return Values.object(value).entrySet().stream()
          .map(entry -> Hcl.quote(entry.getKey()) + " = " + hcl(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    if (value instanceof List<?>) {
      return Values.list(value).stream().map(KnownValues::hcl).collect(joining(", ", "[", "]"));
    }
    return value instanceof Values.Literal literal ? literal.json() : Hcl.quote(Values.text(value));
  }
}
