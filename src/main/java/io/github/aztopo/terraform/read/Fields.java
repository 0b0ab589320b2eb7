package io.github.aztopo.terraform.read;

import com.google.common.primitives.Ints;
import io.github.aztopo.model.AzureEnum;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Sku;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Typed access to the attributes of an instance or of one of its blocks. Each method takes
 * azurerm's name and the model's, and notes the model's if the value is unknown.
 */
final class Fields {
  private final Instance instance;
  private final Map<String, Object> values;
  private final Ids ids;
  private final Set<String> unknown = new HashSet<>();

  Fields(Instance instance, Ids ids) {
    this(instance, instance.attributes(), ids);
  }

  private Fields(Instance instance, Map<String, Object> values, Ids ids) {
    this.instance = instance;
    this.values = values;
    this.ids = ids;
  }

  Instance instance() {
    return instance;
  }

  /** The model's names for the unknown values met so far. */
  Set<String> unknown() {
    return unknown;
  }

  void markUnknown(String accessor) {
    unknown.add(accessor);
  }

  /** What a resource leaves out is unset, but what a data source leaves out is unknown. */
  Object raw(String attribute) {
    Object value = values.get(attribute);
    return value != null ? value : instance.data() ? Values.UNKNOWN : "";
  }

  boolean isUnknown(String attribute) {
    return raw(attribute) == Values.UNKNOWN;
  }

  /** Whether it is set, perhaps to something unknown. */
  boolean isSet(String attribute) {
    Object value = raw(attribute);
    return !value.equals("") && !value.equals(List.of());
  }

  /** The one of an attribute's two names that tells its value. */
  String renamed(String current, String former) {
    boolean told = isSet(current) && !isUnknown(current);
    return told || !values.containsKey(former) || !isSet(former) ? current : former;
  }

  Optional<String> text(String attribute, String accessor) {
    return scalar(raw(attribute), attribute, accessor);
  }

  /** An attribute that azurerm requires, so that its absence tells nothing. */
  Optional<String> required(String attribute, String accessor) {
    Optional<String> text = text(attribute, accessor);
    if (text.isEmpty()) {
      markUnknown(accessor);
    }
    return text;
  }

  Optional<Boolean> flag(String attribute, String accessor) {
    return text(attribute, accessor).map("true"::equals);
  }

  OptionalInt number(String attribute, String accessor) {
    Optional<String> text = text(attribute, accessor);
    if (text.isEmpty()) {
      return OptionalInt.empty();
    }
    Integer number = Ints.tryParse(text.get());
    if (number == null) {
      throw new InputException(attribute + " must be a whole number below 2147483648.");
    }
    return OptionalInt.of(number);
  }

  /** A number that azurerm writes as 0 when it is unset. */
  OptionalInt nonZero(String attribute, String accessor) {
    OptionalInt number = number(attribute, accessor);
    return number.orElse(0) == 0 ? OptionalInt.empty() : number;
  }

  /** A number that the model cannot do without: 0 stands in for an unknown one. */
  int requiredNumber(String attribute, String accessor) {
    return required(attribute, accessor).isEmpty() ? 0 : number(attribute, accessor).orElseThrow();
  }

  <E extends Enum<E> & AzureEnum> Optional<E> choice(
      Class<E> type, String attribute, String accessor) {
    Optional<String> text = text(attribute, accessor);
    try {
      return text.map(written -> AzureEnum.parse(type, written));
    } catch (InputException e) {
      // The value is not quoted: it may come from a sensitive variable.
      throw new InputException(
          attribute + " must be one of " + Names.list(List.of(type.getEnumConstants())) + ".");
    }
  }

  Optional<IpAddress> address(String attribute, String accessor) {
    Optional<String> text = text(attribute, accessor);
    try {
      return text.map(IpAddress::parse);
    } catch (InputException e) {
      throw e.at(attribute);
    }
  }

  Sku sku() {
    return choice(Sku.class, "sku", "sku").orElse(Sku.UNKNOWN);
  }

  Optional<Region> region() {
    return required("location", "region").flatMap(ids::region);
  }

  /** The known elements of a list of text. */
  List<String> texts(String attribute, String accessor) {
    List<String> texts = new ArrayList<>();
    for (Object element : elements(attribute, accessor)) {
      scalar(element, attribute, accessor).ifPresent(texts::add);
    }
    return texts;
  }

  /** The known tags. */
  Map<String, String> tags() {
    if (isUnknown("tags")) {
      markUnknown("tags");
    }
    Map<String, String> tags = new HashMap<>();
    for (Map.Entry<String, Object> tag : Values.object(raw("tags")).entrySet()) {
      if (tag.getValue() instanceof String value) {
        tags.put(tag.getKey(), value);
      } else {
        markUnknown("tags");
      }
    }
    return tags;
  }

  <T extends Resource> Optional<Ref<T>> link(ResourceType<T> type, String attribute) {
    return toLink(type, raw(attribute), attribute);
  }

  <T extends Resource> Ref<T> requiredLink(ResourceType<T> type, String attribute) {
    return link(type, attribute).orElseGet(() -> Ref.unknown(type));
  }

  /** A link that azurerm may compute, so that an unknown one may turn out not to be there. */
  <T extends Resource> Optional<Ref<T>> computedLink(
      ResourceType<T> type, String attribute, String accessor) {
    return text(attribute, accessor).flatMap(id -> toLink(type, id, attribute));
  }

  /** A list that is unknown as a whole holds one unknown reference. */
  <T extends Resource> List<Ref<T>> links(ResourceType<T> type, String attribute) {
    Object value = raw(attribute);
    List<Ref<T>> links = new ArrayList<>();
    for (Object element : value instanceof List<?> list ? list : List.of(value)) {
      toLink(type, element, attribute).ifPresent(links::add);
    }
    return links;
  }

  /** The known blocks of a kind. Each notes its own unknown values. */
  List<Fields> blocks(String block, String accessor) {
    List<Fields> blocks = new ArrayList<>();
    for (Object element : elements(block, accessor)) {
      if (element instanceof Map<?, ?>) {
        blocks.add(new Fields(instance, Values.object(element), ids));
      } else {
        markUnknown(accessor);
      }
    }
    return blocks;
  }

  /** Blocks that are one value in the model, which is unknown if any part of them is. */
  <T> List<T> values(String block, String accessor, Function<Fields, Optional<T>> decode) {
    List<T> decoded = new ArrayList<>();
    for (Fields fields : blocks(block, accessor)) {
      decode.apply(fields).ifPresent(decoded::add);
      if (!fields.unknown.isEmpty()) {
        markUnknown(accessor);
      }
    }
    return decoded;
  }

  /** Blocks that are resources of their own. One whose name is unknown leaves the list unknown. */
  <T> List<T> children(String block, String accessor, BiFunction<String, Fields, T> decode) {
    List<T> children = new ArrayList<>();
    for (Fields fields : blocks(block, accessor)) {
      Optional<String> name = fields.text("name", "name");
      name.ifPresentOrElse(
          known -> children.add(decode.apply(known, fields)), () -> markUnknown(accessor));
    }
    return children;
  }

  private List<Object> elements(String attribute, String accessor) {
    Object value = raw(attribute);
    if (value == Values.UNKNOWN) {
      markUnknown(accessor);
    } else if (!(value instanceof List<?>) && !value.equals("")) {
      throw new InputException(attribute + " must be a list.");
    }
    return Values.list(value);
  }

  private Optional<String> scalar(Object value, String attribute, String accessor) {
    if (value == Values.UNKNOWN) {
      markUnknown(accessor);
      return Optional.empty();
    }
    if (!(value instanceof String text)) {
      throw new InputException(attribute + " holds a list or an object where one value belongs.");
    }
    return text.isEmpty() ? Optional.empty() : Optional.of(text);
  }

  private <T extends Resource> Optional<Ref<T>> toLink(
      ResourceType<T> type, Object value, String attribute) {
    if (value == Values.UNKNOWN) {
      return Optional.of(Ref.unknown(type));
    }
    Optional<String> id = scalar(value, attribute, attribute);
    try {
      return id.map(text -> ids.parse(type, text));
    } catch (InputException e) {
      throw e.at(attribute);
    }
  }
}
