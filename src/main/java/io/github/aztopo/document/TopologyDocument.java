package io.github.aztopo.document;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.ImmutableSet;
import com.google.common.io.ByteSource;
import io.github.aztopo.layout.Environments;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A topology, its layouts and its mapping, described in one file of YAML or JSON.
 *
 * <pre>{@code
 * TopologyDocument document = TopologyDocument.read(Path.of("network.yaml"));
 * for (String environment : document.environments()) {
 *   Topology topology = document.topology(Optional.of(environment));
 * }
 *
 * Files.writeString(Path.of("copy.yaml"), TopologyDocument.toYaml(topology));
 * }</pre>
 *
 * <p>It is immutable and thread-safe. The format is described in docs/document.md.
 */
public final class TopologyDocument {
  static final ImmutableSet<String> FIELDS =
      ImmutableSet.<String>builder()
          .add(Format.VERSION, Format.DEFAULTS, Format.ENVIRONMENTS, Format.EXISTING)
          .addAll(Format.SECTIONS.keySet())
          .add(
              Format.VM_GROUPS,
              Format.ASSOCIATIONS,
              Format.UNPLACED,
              Format.MAPPING,
              RuleFile.SECTION,
              GeneratedSection.FIELD)
          .build();

  private final Node root;
  private final Environments<Node> environments;

  private TopologyDocument(Node root) {
    Map<String, Node> byName = new LinkedHashMap<>();
    Format.named(root, Format.ENVIRONMENTS).forEach(entry -> byName.put(entry.name(), entry));
    this.root = root;
    this.environments =
        root.find(Format.ENVIRONMENTS).orElse(root).placing(() -> Environments.of(byName));
  }

  /**
   * Reads a file.
   *
   * @throws InputException if it is not a document of version 1
   */
  public static TopologyDocument read(Path file) {
    Source source = Source.of(file);
    return read(source.name(), source.bytes());
  }

  /**
   * Reads a document from anywhere else, such as a class-path resource. Messages call it by that
   * name.
   *
   * @throws InputException if it is not a document of version 1
   */
  public static TopologyDocument read(String sourceName, ByteSource bytes) {
    // Fields that start with x- are the user's own, a home for YAML anchors.
    Node root =
        Node.read(new Source(sourceName, bytes))
            .keeping(name -> !name.startsWith("x-") && !name.equals("$schema"));
    Node version =
        root.find(Format.VERSION)
            .orElseThrow(
                () -> root.error("A topology document needs \"version: 1\". Add that line."));
    if (version.integer() != Format.CURRENT_VERSION) {
      throw version.error(
          "This aztopo reads documents of version 1, not "
              + version.integer()
              + ". Correct the version, or upgrade aztopo.");
    }
    return new TopologyDocument(GeneratedSection.read(root).only(FIELDS));
  }

  /** A document in YAML that reads back as an equal topology, with the same keys. */
  public static String toYaml(Topology topology) {
    return YamlText.of(GeneratedSection.write(DocumentWriter.write(topology)));
  }

  /** The same document as {@link #toYaml} gives, in JSON. */
  public static String toJson(Topology topology) {
    return Json.write(
        json -> writeJson(json, GeneratedSection.write(DocumentWriter.write(topology))));
  }

  /** The names of its environments, in the order written. Empty if it has none. */
  public ImmutableSet<String> environments() {
    return environments.names();
  }

  /**
   * What it describes, with its groups expanded and without what its mapping would derive.
   *
   * @param environment needed if the document has several, and ignored if it has none
   * @throws InputException with the file and line of each mistake
   */
  public Topology topology(Optional<String> environment) {
    Set<String> others = Set.of(Format.ENVIRONMENTS, RuleFile.SECTION, Format.MAPPING);
    return DocumentReader.read(in(environment, root.keeping(name -> !others.contains(name))));
  }

  /**
   * Its mapping, if it has one.
   *
   * @param environment as for {@link #topology}
   * @throws InputException with the file and line of each mistake
   */
  public Optional<Mapping> mapping(Optional<String> environment) {
    return root.find(Format.MAPPING).map(section -> MappingFile.parse(in(environment, section)));
  }

  /**
   * Its rules, if it has any.
   *
   * @param environment as for {@link #topology}
   * @throws InputException with the file and line of each mistake
   */
  public Optional<RuleSet> rules(Optional<String> environment) {
    return Optional.ofNullable(root.entries().get(RuleFile.SECTION))
        .map(section -> RuleFile.parse(in(environment, section)));
  }

  private Node in(Optional<String> environment, Node part) {
    if (environments().isEmpty()) {
      return part;
    }
    Node section = root.get(Format.ENVIRONMENTS);
    if (environment.isEmpty() && environments().size() > 1) {
      throw section.error(
          "This document has several environments. Choose one, as with --env NAME: "
              + Names.list(environments())
              + ".");
    }
    String name = environment.orElse(environments().asList().get(0));
    return new Substitution(section.placing(() -> environments.get(name))).applyTo(part);
  }

  private static void writeJson(JsonGenerator json, Object value) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(entry.getKey().toString());
        writeJson(json, entry.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object item : list) {
        writeJson(json, item);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
