package io.github.aztopo.document;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes the JSON Schema from the reader's own lists of fields. The parts that do not come from the
 * model are typed in schema-parts.json, and descriptions are the model's Javadoc.
 */
final class SchemaGenerator {
  private static final Path PARTS =
      Path.of("src", "test", "resources", "document", "schema-parts.json");
  private static final Path MODEL =
      Path.of("src", "main", "java", "io", "github", "aztopo", "model");
  private static final ObjectMapper JSON = new ObjectMapper();

  private final ObjectNode schema;
  private final ObjectNode definitions;

  private SchemaGenerator() throws IOException {
    schema = (ObjectNode) JSON.readTree(PARTS.toFile());
    definitions = schema.withObjectProperty("definitions");
  }

  static ObjectNode generate() throws IOException {
    SchemaGenerator generator = new SchemaGenerator();
    generator.complete();
    RuleSchema.addTo(generator.schema);
    return generator.schema;
  }

  private void complete() {
    ObjectNode sections = object(definitions.putObject("sections"));
    ObjectNode existing = object(definitions.putObject("existing"));
    Format.TYPES.forEach(
        (section, type) -> {
          resource(type);
          existing.set(section, ref("texts"));
          if (Format.SECTIONS.containsKey(section)) {
            sections.set(section, ref(section));
          }
        });
    schema.withObjectProperty("properties").setAll(sections);
    ObjectNode group = definitions.withObject("/vmGroup/properties");
    GroupReader.VM_FIELDS.forEach(
        field -> group.set(field, definitions.at("/Vm/properties/" + field)));
    Format.TARGETS.forEach(
        type ->
            schema
                .withObject("/properties/associations/additionalProperties/properties")
                .set(Format.section(type), ref("texts")));
    ArrayNode names = definitions.putObject("section").putArray("enum");
    Format.TYPES.keySet().forEach(names::add);
  }

  private void resource(ResourceType<?> type) {
    String name = type.javaType().getSimpleName();
    ObjectNode properties = shape(type.javaType(), Shape.of(type));
    ObjectNode inlined = JSON.createObjectNode();
    Shape.of(IP_CONFIGURATION)
        .attributes()
        .forEach(it -> inlined.set(it.name(), attribute(IpConfiguration.class, it)));
    for (String field : Sets.difference(ResourceReader.fieldsOf(type), Shape.of(type).fields())) {
      Optional<ResourceType<?>> child =
          type.children().stream().filter(it -> Format.sectionInParent(it).equals(field)).findAny();
      properties.set(
          field,
          child.isPresent()
              ? ref(Format.section(child.get()))
              : inlined.has(field)
                  ? inlined.get(field)
                  : ref(Scope.FIELDS.contains(field) ? "text" : "texts"));
    }
    ObjectNode section = definitions.putObject(Format.section(type));
    section.put("description", "Each " + type + ", by name.");
    ObjectNode byKey = section.putObject("additionalProperties");
    byKey.setAll(type == SUBNET ? anyOf(ref(name), ref("texts")) : anyOf(ref(name)));
    byKey.set("not", ref("listItem"));
    ObjectNode listed = JSON.createObjectNode();
    listed.putArray("allOf").add(ref(name)).add(ref("listItem"));
    section.set("items", anyOf(ref("text"), listed));
    properties.set(Format.NAME, ref("text").put("description", "Its name, if it is in a list."));
  }

  @CanIgnoreReturnValue
  private ObjectNode shape(Class<?> type, Shape shape) {
    ObjectNode definition = definitions.putObject(type.getSimpleName());
    ObjectNode properties = object(definition);
    if (shape.fields().contains(Format.KEY)) {
      properties.set(Format.KEY, described(type, "key", ref("text")));
      if (shape.fields().contains(Format.EXISTING)) {
        properties.set(Format.EXISTING, described(type, "external", ref("boolean")));
      }
      properties.set(Format.UNKNOWN, described(type, "unknownAttributes", ref("texts")));
    }
    for (Attribute<?, ?> attribute : shape.attributes()) {
      properties.set(attribute.name(), attribute(type, attribute));
      if (attribute.form() == Attribute.Form.REQUIRED) {
        definition.withArrayProperty("required").add(attribute.name());
      }
    }
    return properties;
  }

  private ObjectNode attribute(Class<?> owner, Attribute<?, ?> attribute) {
    ObjectNode item = element(attribute);
    if (attribute.form() == Attribute.Form.LIST) {
      item =
          item.equals(ref("text"))
              ? ref("texts")
              : anyOf(item, JSON.createObjectNode().put("type", "array").set("items", item));
    }
    return described(owner, attribute.name(), item);
  }

  private static ObjectNode described(Class<?> owner, String accessor, ObjectNode value) {
    ObjectNode property = JSON.createObjectNode();
    javadoc(owner, accessor).ifPresent(text -> property.put("description", text));
    return property.setAll(value);
  }

  private ObjectNode element(Attribute<?, ?> attribute) {
    Class<?> type = attribute.elementType();
    String name = type.getSimpleName();
    if (type.isEnum()) {
      definitions.set(
          name, choice(Arrays.stream(type.getEnumConstants()).map(Object::toString).toList()));
      return ref(name);
    }
    if (attribute.nestedType().isPresent()) {
      shape(type, Shape.of(attribute.nestedType().get()));
      return ref(name);
    }
    return ref(
        switch (name) {
          case "Integer", "Long" -> "integer";
          case "Boolean" -> "boolean";
          case "Map" -> "textByName";
          default -> "text";
        });
  }

  /** The list gives completion, and the pattern lets any letter case pass. */
  static ObjectNode choice(List<String> constants) {
    StringBuilder anyCase = new StringBuilder();
    for (char next : String.join("|", constants).toCharArray()) {
      anyCase.append(
          Character.isLetter(next)
              ? "[" + Ascii.toUpperCase(next) + Ascii.toLowerCase(next) + "]"
              : next == '*' ? "\\*" : next);
    }
    return anyOf(
        JSON.createObjectNode().set("enum", JSON.valueToTree(constants)),
        JSON.createObjectNode().put("type", "string").put("pattern", "^(" + anyCase + ")$"),
        ref("placeholder"));
  }

  /** Makes a definition a map of fixed fields, and returns the place for them. */
  private static ObjectNode object(ObjectNode definition) {
    definition.putArray("allOf").add(ref("map"));
    return definition.put("additionalProperties", false).putObject("properties");
  }

  static ObjectNode anyOf(JsonNode... choices) {
    return JSON.createObjectNode().set("anyOf", JSON.createArrayNode().addAll(List.of(choices)));
  }

  static ObjectNode ref(String definition) {
    return JSON.createObjectNode().put("$ref", "#/definitions/" + definition);
  }

  private static Optional<String> javadoc(Class<?> owner, String accessor) {
    for (Class<?> type : List.of(owner, Resource.class)) {
      Matcher comment =
          Pattern.compile(
                  "(?s)/\\*\\*([^/]*+(?:(?<!\\*)/[^/]*+)*+)/\\s*(?:@[^\\n]*\\s*)*public [^(]* "
                      + accessor
                      + "\\(\\)")
              .matcher(source(type));
      if (comment.find()) {
        String text = comment.group(1);
        return Optional.of(
            text.replaceAll("\\{@linkplain \\S+ ([^}]*)}", "$1")
                .replaceAll("\\{@\\w+ #?([^}]*)}", "$1")
                .replaceAll("[\\s*]+", " ")
                .strip());
      }
    }
    return Optional.empty();
  }

  private static String source(Class<?> type) {
    try {
      return Files.readString(MODEL.resolve(type.getSimpleName() + ".java"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
