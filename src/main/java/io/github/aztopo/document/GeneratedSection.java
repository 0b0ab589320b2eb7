package io.github.aztopo.document;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Hole;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A document's {@code generated} section, which says that <code>{label}</code> in its text is a
 * hole, and lists the options that would fill each. Any other braces are plain text.
 */
final class GeneratedSection {
  static final String FIELD = "generated";

  private final Map<String, Hole> holes = new TreeMap<>();
  private final List<String> textWithBraces = new ArrayList<>();

  private GeneratedSection() {}

  /** A document's values with their holes written out, and declared after its first field. */
  static Map<String, Object> write(Map<String, Object> document) {
    GeneratedSection section = new GeneratedSection();
    Map<String, Object> fields = section.spell(document);
    if (section.holes.isEmpty()) {
      return document;
    }
    for (String text : section.textWithBraces) {
      if (!section.fill(text).equals(text)) {
        throw new InputException(
            "A document cannot tell the text "
                + text
                + " from the generated name that looks like it. Rename it.");
      }
    }
    Map<String, Object> declared = new LinkedHashMap<>();
    declared.put(Format.VERSION, Format.CURRENT_VERSION);
    declared.put(FIELD, Maps.transformValues(section.holes, Hole::options));
    declared.putAll(fields);
    return declared;
  }

  /** A document with its holes in place, and without the section. */
  static Node read(Node root) {
    GeneratedSection section = new GeneratedSection();
    for (Node entry :
        root.find(FIELD).map(node -> node.entries().values().asList()).orElse(ImmutableList.of())) {
      section.holes.put(
          entry.name(),
          new Hole(entry.name(), ImmutableList.copyOf(Lists.transform(entry.list(), Node::text))));
    }
    Node rest = root.keeping(name -> !name.equals(FIELD));
    return section.holes.isEmpty()
        ? rest
        : rest.replacingText(
            node -> node.text().contains("{") ? node.withText(section.fill(node.text())) : node);
  }

  private String fill(String text) {
    StringBuilder filled = new StringBuilder();
    int done = 0;
    for (int open = text.indexOf('{');
        open >= 0;
        open = text.indexOf('{', Math.max(done, open + 1))) {
      // A label may hold braces of its own.
      for (int close = open + 1;
          close < Math.min(text.length(), open + Hole.LONGEST_LABEL + 2);
          close++) {
        Hole hole = text.charAt(close) == '}' ? holes.get(text.substring(open + 1, close)) : null;
        if (hole != null) {
          filled.append(text, done, open).append(hole.marker());
          done = close + 1;
          break;
        }
      }
    }
    return filled.append(text, done, text.length()).toString();
  }

  private Map<String, Object> spell(Map<?, ?> map) {
    Map<String, Object> spelt = new LinkedHashMap<>();
    map.forEach((key, value) -> spelt.put(spellText(key.toString()), spellValue(value)));
    return spelt;
  }

  private Object spellValue(Object value) {
    if (value instanceof Map<?, ?> map) {
      return spell(map);
    }
    if (value instanceof List<?> list) {
      return list.stream().map(this::spellValue).toList();
    }
    return value instanceof String text ? spellText(text) : value;
  }

  private String spellText(String text) {
    if (text.contains("{")) {
      textWithBraces.add(text);
    }
    return Holes.replace(
        text,
        hole -> {
          if (!holes.computeIfAbsent(hole.label(), label -> hole).equals(hole)) {
            throw new InputException(
                "Two different generated names are both shown as "
                    + hole
                    + ". Write each input to a document of its own.");
          }
          return hole.toString();
        });
  }
}
