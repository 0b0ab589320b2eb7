package io.github.aztopo.value;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads YAML into {@link Node}s. It works on the parser's events, so that YAML's own typing, by
 * which {@code NO} is false and {@code 010} is eight, never takes place.
 */
final class YamlTree {
  /** How many values all the aliases of a file may stand for. */
  static final int MAX_ALIASED_VALUES = 5_000_000;

  private static final String MERGE_KEY = "<<";
  private static final String STANDARD_TAG = "tag:yaml.org,2002:";
  private static final ImmutableSet<String> HARMLESS_TAGS =
      ImmutableSet.of("str", "int", "float", "bool", "map", "seq");
  private static final ImmutableSet<String> NULLS =
      ImmutableSet.of("", "~", "null", "Null", "NULL");

  private record Anchored(Node node, long size, int height) {}

  private final Source source;
  private final Parser parser;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private final Map<String, String> fieldNames = new HashMap<>();
  private long values;
  private long aliasedValues;
  private int deepest;

  private YamlTree(Source source, StreamReader reader) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    this.source = source;
    this.parser = new ParserImpl(reader, options);
  }

  static Node read(Source source) throws IOException {
    try (InputStream stream = source.bytes().openStream()) {
      LineWatcher lines = new LineWatcher(source, new UnicodeReader(stream));
      StreamReader reader = new StreamReader(lines);
      try {
        return new YamlTree(source, reader).onlyDocument();
      } catch (MarkedYAMLException e) {
        throw syntaxError(source, e, lines);
      } catch (ReaderException e) {
        throw new InputException(
                "The file holds the control character U+"
                    + Strings.padStart(
                        Ascii.toUpperCase(Integer.toHexString(e.getCodePoint())), 4, '0')
                    + ", which YAML does not allow. Remove it, and save the file as UTF-8 text.")
            .at(source.name());
      } catch (YAMLException | NumberFormatException e) {
        if (e.getCause() instanceof CharacterCodingException) {
          throw new InputException("This is not UTF-8 text. Save the file as UTF-8.")
              .at(source.name());
        }
        if (e.getCause() instanceof IOException cause) {
          throw cause;
        }
        throw new InputException("This is not valid YAML.").at(source.at(reader.getLine() + 1));
      }
    }
  }

  private static InputException syntaxError(
      Source source, MarkedYAMLException e, LineWatcher lines) {
    String problem = String.valueOf(e.getProblem());
    int line = e.getProblemMark().getLine() + 1;
    if (problem.contains("(TAB)")) {
      return new InputException("YAML does not allow a tab here. Use spaces.").at(source.at(line));
    }
    int start = e.getContextMark() == null ? line : e.getContextMark().getLine() + 1;
    return new InputException(
            "This is not valid YAML"
                + cause(problem)
                + ". Check the indentation, quotes and brackets "
                + (start < line ? "from line " + start + " to here" : "here")
                + ", and put text that holds punctuation in quotes."
                + lines
                    .noBreakSpaceUpTo(line)
                    .map(
                        it ->
                            " Line " + it + " has a no-break space, which is not a space to YAML.")
                    .orElse(""))
        .at(source.at(line));
  }

  /** Never the parser's own words, which quote the file: it could hold a secret. */
  private static String cause(String problem) {
    if (problem.contains("escape")) {
      return ": in double quotes a backslash must be doubled";
    }
    if (problem.startsWith("mapping values are not allowed")) {
      return ": a colon is out of place";
    }
    if (problem.startsWith("could not find expected ':'")) {
      return ": a colon is missing";
    }
    if (problem.startsWith("expected ',' or")) {
      return ": a comma or a closing bracket is missing";
    }
    return problem.startsWith("found unexpected end of stream") ? ": a quote is never closed" : "";
  }

  /** Empty documents, as a stray {@code ---} makes, do not count. */
  private Node onlyDocument() {
    Node root = new Node(source.name(), 1, "", null);
    parser.getEvent();
    while (parser.getEvent().is(Event.ID.DocumentStart)) {
      Node next = value(line(parser.peekEvent()), "", 0);
      if (!next.isNull()) {
        if (!root.isNull()) {
          throw next.error("A second YAML document starts here. Keep one to a file.");
        }
        root = next;
      }
      parser.getEvent();
    }
    return root;
  }

  private Node value(int line, String name, int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    if (event instanceof AliasEvent) {
      return alias(event, depth).movedTo(line, name);
    }
    long valuesBefore = values++;
    int deepestBefore = deepest;
    deepest = depth;
    checkDepth(event);
    Node node = new Node(source.name(), line, name, content(event, name, depth));
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(node, values - valuesBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private @Nullable Object content(NodeEvent event, String name, int depth) {
    if (event instanceof ScalarEvent scalar) {
      checkTag(event, scalar.getTag());
      values += scalar.getValue().length() / Node.CHARACTERS_PER_VALUE;
      boolean isNull =
          scalar.isPlain() && scalar.getTag() == null && NULLS.contains(scalar.getValue());
      return isNull ? null : scalar.getValue();
    }
    checkTag(event, ((CollectionStartEvent) event).getTag());
    return event.is(Event.ID.MappingStart) ? fields(depth + 1) : items(name, depth + 1);
  }

  private ImmutableList<Node> items(String name, int depth) {
    ImmutableList.Builder<Node> items = ImmutableList.builder();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(value(line(parser.peekEvent()), name, depth));
    }
    parser.getEvent();
    return items.build();
  }

  /** Merged fields stand where the merge key does, since the order of some maps has a meaning. */
  private ImmutableMap<String, Node> fields(int depth) {
    Map<String, Node> written = new HashMap<>();
    Map<String, Node> fields = new LinkedHashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Event key = parser.peekEvent();
      String name = fieldName(key, depth);
      Node field = value(line(key), name, depth);
      Node.add(written, field);
      if (name.equals(MERGE_KEY) && key instanceof ScalarEvent text && text.isPlain()) {
        for (Node merged : field.list()) {
          merged.entries().forEach((each, value) -> fields.merge(each, value, Node::overriding));
        }
      } else {
        fields.merge(name, field, (merged, own) -> own.overriding(merged));
      }
    }
    parser.getEvent();
    return ImmutableMap.copyOf(fields);
  }

  private String fieldName(Event key, int depth) {
    Node node = value(line(key), "", depth);
    if (key instanceof ScalarEvent scalar) {
      return fieldNames.computeIfAbsent(scalar.getValue(), name -> name);
    }
    if (node.isText()) {
      return node.text();
    }
    throw node.error("A name must be text. Put one that starts with { or [ in quotes.");
  }

  private Node alias(NodeEvent event, int depth) {
    Anchored anchored = anchors.get(event.getAnchor());
    if (anchored == null) {
      throw error(
          event,
          "An alias here names no anchor that is complete above it. Check its spelling, or put text that starts with * in quotes.");
    }
    values += anchored.size();
    aliasedValues += anchored.size();
    if (aliasedValues > MAX_ALIASED_VALUES) {
      throw error(
          event,
          "Aliases expand to more than " + MAX_ALIASED_VALUES + " values. Use fewer of them.");
    }
    deepest = Math.max(deepest, depth + anchored.height());
    checkDepth(event);
    return anchored.node();
  }

  private void checkDepth(Event event) {
    if (deepest > Json.MAX_DEPTH) {
      throw error(event, "The YAML nests deeper than " + Json.MAX_DEPTH + " levels. Flatten it.");
    }
  }

  private void checkTag(Event event, @Nullable String tag) {
    if (tag != null && !HARMLESS_TAGS.contains(tag.replace(STANDARD_TAG, ""))) {
      throw error(
          event,
          "A YAML tag such as !include is not supported. Write the value itself, in quotes if it starts with !.");
    }
  }

  private InputException error(Event event, String problem) {
    return new InputException(problem).at(source.at(line(event)));
  }

  private static int line(Event event) {
    return event.getStartMark().getLine() + 1;
  }
}
