package io.github.aztopo.document;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Attribute.Form;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ValueBuilder;
import io.github.aztopo.model.ValueType;
import io.github.aztopo.value.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Reads and writes the fields of one type: one for each attribute, under its name. */
final class Shape {
  private static final Map<ValueType<?>, Shape> SHAPES = new ConcurrentHashMap<>();

  private final ValueType<?> type;
  private final ImmutableList<Attribute<Object, ?>> attributes;
  private final ImmutableSet<String> fields;

  /** Inline children are left out: they are sections of their own. */
  @SuppressWarnings("unchecked") // The attributes are only applied to values of this type.
  private Shape(ValueType<?> type) {
    this.type = type;
    this.attributes =
        type.attributes().stream()
            .filter(attribute -> attribute.childType().isEmpty())
            .map(attribute -> (Attribute<Object, ?>) attribute)
            .collect(toImmutableList());
    ImmutableSet.Builder<String> names = ImmutableSet.builder();
    if (type instanceof ResourceType<?> resource) {
      names.add(Format.KEY);
      names.addAll(resource.isInline() ? List.of() : List.of(Format.EXISTING));
      names.add(Format.UNKNOWN);
    }
    attributes.forEach(attribute -> names.add(attribute.name()));
    this.fields = names.build();
  }

  static Shape of(ValueType<?> type) {
    return SHAPES.computeIfAbsent(type, Shape::new);
  }

  ImmutableSet<String> fields() {
    return fields;
  }

  ImmutableList<Attribute<Object, ?>> attributes() {
    return attributes;
  }

  /** Sets what the node gives. Defaults go last, as another attribute may imply them. */
  void read(Node node, ValueBuilder builder) {
    for (boolean defaults : new boolean[] {false, true}) {
      for (Attribute<?, ?> attribute : attributes) {
        if ((attribute.form() == Form.DEFAULTED) == defaults
            && (attribute.form() == Form.REQUIRED || node.find(attribute.name()).isPresent())) {
          read(attribute, node.get(attribute.name()), builder);
        }
      }
    }
  }

  /** Sets one attribute from a value, wherever that was written. */
  static void read(Attribute<?, ?> attribute, Node value, ValueBuilder builder) {
    set(builder, attribute, Codec.read(attribute, value));
  }

  /** The fewest fields from which the value is read again. */
  Map<String, Object> write(Object value, Function<Ref<?>, String> spelling) {
    Map<String, Object> written = new LinkedHashMap<>();
    // Some defaults follow from other attributes, so a twin is built up to see what they come to.
    ValueBuilder twinBuilder;
    if (value instanceof Resource resource) {
      twinBuilder = resource.id().type().builder(resource.id());
      resource.key().ifPresent(key -> written.put(Format.KEY, key));
      if (resource.external() && fields.contains(Format.EXISTING)) {
        written.put(Format.EXISTING, true);
      }
      if (!resource.unknownAttributes().isEmpty()) {
        written.put(Format.UNKNOWN, resource.unknownAttributes().asList());
      }
    } else {
      twinBuilder = type.builder();
    }
    for (Attribute<Object, ?> attribute : attributes) {
      if (attribute.form() != Form.DEFAULTED) {
        set(twinBuilder, attribute, attribute.elements(value));
      }
    }
    Object twin = twinBuilder.build();
    for (Attribute<Object, ?> attribute : attributes) {
      List<?> actual = attribute.elements(value);
      boolean defaulted = attribute.form() == Form.DEFAULTED;
      if (defaulted ? actual.equals(attribute.elements(twin)) : actual.isEmpty()) {
        continue;
      }
      written.put(attribute.name(), Codec.write(attribute, actual, spelling));
      if (defaulted) {
        set(twinBuilder, attribute, actual);
        twin = twinBuilder.build();
      }
    }
    return written;
  }

  /** Whoever writes a private address means it to be static, unless they say otherwise. */
  private static void set(ValueBuilder builder, Attribute<?, ?> attribute, List<?> elements) {
    attribute.setElements(builder, elements);
    if (!elements.isEmpty() && elements.get(0) instanceof IpAddress address) {
      if (builder instanceof IpConfiguration.Builder configuration) {
        configuration.staticAddress(address.toString());
      } else if (builder instanceof Frontend.Builder frontend) {
        frontend.staticAddress(address.toString());
      } else if (builder instanceof AppGatewayFrontend.Builder frontend) {
        frontend.staticAddress(address.toString());
      }
    }
  }
}
