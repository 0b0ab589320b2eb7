package io.github.aztopo.terraform.directory;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.hcl.functions.JsonCodec;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.LazyObject;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.read.Instance;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Attributes that a configuration does not tell: those from a state, and those the user gave. */
final class SuppliedValues {
  private final Limits limits;
  private final Map<String, Node> stored = new HashMap<>();
  private final Map<String, Given> given = new HashMap<>();

  /** An object of which only some attributes were given. The others stay unknown. */
  private static final class Given extends LazyObject {
    private final String address;
    private final Map<String, Value> attributes = new HashMap<>();

    Given(String address) {
      this.address = address;
    }

    void put(List<String> names, Value value) {
      String name = names.get(0);
      if (names.size() == 1) {
        attributes.put(name, value);
        return;
      }
      Value earlier = attributes.get(name);
      Given inner = earlier instanceof Given partial ? partial : new Given(address + "." + name);
      if (earlier instanceof Dictionary whole) {
        whole.forEach(inner.attributes::put);
      }
      inner.put(names.subList(1, names.size()), value);
      attributes.put(name, inner);
    }

    @Override
    public String address() {
      return address;
    }

    @Override
    public Value find(String name) {
      return attributes.getOrDefault(name, Unknown.of(Cause.unread(address).attribute(name)));
    }

    @Override
    public Optional<Collection<String>> names() {
      return Optional.empty();
    }
  }

  SuppliedValues(Limits limits) {
    this.limits = limits;
  }

  void addState(Source state) {
    for (Instance instance :
        TerraformJson.instances(state, type -> !AssociationKind.includes(type))) {
      stored.put(instance.origin().address().orElseThrow(), instance.attributes());
    }
  }

  /** Takes a value for an instance's address and attribute names, or an object for the instance. */
  void addGiven(String target, String json, ModuleInstance root) {
    Value value = parse(target, json);
    for (int end = target.length(); end > 0; end = target.lastIndexOf('.', end - 1)) {
      Optional<TerraformAddress> address = tryParse(target.substring(0, end));
      if (address.isEmpty()) {
        continue;
      }
      check(target, address.get(), root);
      Given instance = given.computeIfAbsent(address.get().toString(), Given::new);
      if (end < target.length()) {
        instance.put(Splitter.on('.').splitToList(target.substring(end + 1)), value);
      } else if (value instanceof Dictionary attributes) {
        attributes.forEach(instance.attributes::put);
      } else {
        throw new InputException(
                "Name an attribute after the address, or give an object of attributes.")
            .at(target);
      }
      return;
    }
    throw new InputException(
        "\""
            + target
            + "\" is no attribute of a resource or data source. Write one such as data.azurerm_resource_group.main.location.");
  }

  /** What the user gave for an attribute. */
  @Nullable Value given(ResourceInstance instance, String name) {
    Given object = given.isEmpty() ? null : given.get(instance.address());
    Value value = object == null ? null : object.attributes.get(name);
    if (value instanceof Real && GeneratedValues.find(instance, name) instanceof Text) {
      return Conversion.convert(value, Type.STRING);
    }
    return value == null || value instanceof Given ? value : instance.typed(name, value);
  }

  /** What the state holds of an instance, with its secrets unknown. */
  Map<String, Value> stored(ResourceInstance instance) {
    Node attributes = stored.isEmpty() ? null : stored.get(instance.address());
    if (attributes == null) {
      return Map.of();
    }
    Map<String, Value> values = new HashMap<>();
    attributes
        .entries()
        .forEach(
            (name, node) ->
                values.put(name, valueOf(node, instance.causeOf(name), instance.member(name))));
    return values;
  }

  /**
   * Older states do not mark what a provider calls sensitive, so the schema and names count too.
   */
  private static Value valueOf(Node node, Cause cause, ProviderSchema.@Nullable Member member) {
    if (node.isUnknown()) {
      return Unknown.of(cause);
    }
    if (node.isList()) {
      List<Value> elements = new ArrayList<>();
      for (Node item : node.list()) {
        elements.add(
            valueOf(item, Cause.named(cause.hole().label() + "[" + elements.size() + "]"), member));
      }
      return Sequence.tuple(elements);
    }
    if (node.isMap()) {
      ProviderSchema nested = member == null ? null : member.nested();
      Map<String, Value> attributes = new HashMap<>();
      node.entries()
          .forEach(
              (name, item) -> {
                ProviderSchema.Member inner = nested == null ? null : nested.member(name);
                boolean secret = inner != null ? inner.sensitive() : Secrets.soundsSecret(name);
                attributes.put(
                    name,
                    secret
                        ? Unknown.of(cause.attribute(name))
                        : valueOf(item, cause.attribute(name), inner));
              });
      return Dictionary.object(attributes);
    }
    if (node.isNull()) {
      return Null.UNTYPED;
    }
    return Conversion.convert(
        Text.of(node.text()),
        node.isNumber() ? Type.NUMBER : node.isBoolean() ? Type.BOOL : Type.STRING);
  }

  private static void check(String target, TerraformAddress address, ModuleInstance root) {
    ModuleInstance module = root;
    String symbol =
        (address.mode() == TerraformAddress.Mode.DATA ? "data." : "")
            + address.type()
            + "."
            + address.name();
    for (TerraformAddress.ModuleCall call : address.module().calls()) {
      Block block = declared(target, module, "module." + call.name(), call.index().isPresent());
      module = module.call(block).sample().orElse(null);
      if (module == null) {
        return;
      }
    }
    declared(target, module, symbol, address.index().isPresent());
  }

  @CanIgnoreReturnValue
  private static Block declared(
      String target, ModuleInstance module, String symbol, boolean indexed) {
    Block block = module.declarations.find(symbol);
    if (block == null) {
      throw new InputException(
              "The configuration has no "
                  + module.qualify(symbol)
                  + "."
                  + Names.suggest(symbol, module.declarations.symbols()))
          .at(target);
    }
    if (Repetition.isRepeated(block) != indexed) {
      throw new InputException(
              "Give an instance's key or index exactly where the block has for_each or count.")
          .at(target);
    }
    return block;
  }

  private static Optional<TerraformAddress> tryParse(String text) {
    try {
      return Optional.of(TerraformAddress.parse(text));
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  /** What does not open as a JSON string, array or object is a JSON literal, or else plain text. */
  private Value parse(String target, String json) {
    boolean structured = CharMatcher.anyOf("\"[{").indexIn(json.strip()) == 0;
    try {
      Value value = JsonCodec.decode(json, limits);
      return structured || !(value instanceof Real) || value.toString().equals(json.strip())
          ? value
          : Text.of(json);
    } catch (EvaluationException e) {
      if (structured) {
        throw new InputException("Its value is not JSON. Check its quotes and brackets.")
            .at(target);
      }
      return Text.of(json);
    }
  }
}
