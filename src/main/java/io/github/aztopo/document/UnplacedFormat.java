package io.github.aztopo.document;

import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Node;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads and writes one item of {@code unplaced}. */
final class UnplacedFormat {
  private static final String TYPE = "type";
  private static final String NAME = "name";
  private static final String KNOWN = "known";
  private static final String ID = "id";
  private static final String ADDRESS = "address";
  private static final String FILE = "file";
  private static final String LINE = "line";
  private static final String REASON = "reason";

  private UnplacedFormat() {}

  static Unplaced read(Node node) {
    node.only(TYPE, NAME, KNOWN, ADDRESS, FILE, LINE, REASON);
    return new Unplaced(
        node.find(TYPE).map(UnplacedFormat::type),
        node.find(NAME).map(Node::text),
        node.find(KNOWN)
            .map(known -> Format.reference(type(known.only(TYPE, ID).get(TYPE)), known.get(ID))),
        new Origin(
            node.find(ADDRESS).map(Node::text),
            node.find(FILE).map(Node::text),
            node.find(LINE).stream().mapToInt(Node::integer).findAny()),
        node.get(REASON).text());
  }

  static Map<String, Object> write(Unplaced unplaced) {
    Map<String, Object> fields = new LinkedHashMap<>();
    unplaced.type().ifPresent(type -> fields.put(TYPE, Format.section(type)));
    unplaced.name().ifPresent(name -> fields.put(NAME, name));
    unplaced
        .known()
        .ifPresent(
            id ->
                fields.put(KNOWN, ImmutableMap.of(TYPE, Format.section(id.type()), ID, id.text())));
    unplaced.origin().address().ifPresent(address -> fields.put(ADDRESS, address));
    unplaced.origin().file().ifPresent(file -> fields.put(FILE, file));
    unplaced.origin().line().ifPresent(line -> fields.put(LINE, line));
    fields.put(REASON, unplaced.reason());
    return fields;
  }

  private static ResourceType<?> type(Node node) {
    ResourceType<?> type = Format.TYPES.get(node.text());
    if (type == null) {
      throw node.error(
          "\""
              + node.text()
              + "\" is not a section."
              + Names.suggest(node.text(), Format.TYPES.keySet()));
    }
    return type;
  }
}
