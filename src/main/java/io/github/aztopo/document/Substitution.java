package io.github.aztopo.document;

import com.google.common.collect.Sets;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Node;
import java.util.HashMap;
import java.util.Map;

/** Puts one environment's values in place of <code>${name}</code>. */
final class Substitution {
  /** How many values may be put in place in one document. */
  static final long MAX_VALUES = 5_000_000;

  private static final int LONGEST_CHAIN = 10;
  private static final String OPEN = "${";
  private static final String ENVIRONMENT_NAME = "env";

  private record Resolved(Node node, long size) {}

  private final Node environment;
  private final Map<String, Resolved> resolved = new HashMap<>();
  private long values;
  private int chain;

  /** For the entry that holds one environment's values. */
  Substitution(Node environment) {
    this.environment = environment;
    if (!environment.entries().containsKey(ENVIRONMENT_NAME)) {
      Node name = environment.withText(environment.name());
      resolved.put(ENVIRONMENT_NAME, new Resolved(name, name.size()));
    }
  }

  Node applyTo(Node node) {
    return node.replacingText(this::replace);
  }

  /** A placeholder that stands alone may be replaced by a list or a map, or by nothing. */
  private Node replace(Node place) {
    String text = place.text();
    if (text.startsWith(OPEN) && text.indexOf('}') == text.length() - 1) {
      return valueOf(text.substring(OPEN.length(), text.length() - 1), place);
    }
    StringBuilder replaced = new StringBuilder();
    int done = 0;
    for (int open = text.indexOf(OPEN); open >= 0; open = text.indexOf(OPEN, done)) {
      if (text.startsWith("$", open - 1)) {
        replaced.append(text, done, open).append('{');
        done = open + OPEN.length();
        continue;
      }
      int close = text.indexOf('}', open);
      if (close < 0) {
        throw place.error("A ${ is never closed. Close it, or write $${ to keep it as text.");
      }
      replaced.append(text, done, open);
      replaced.append(valueOf(text.substring(open + OPEN.length(), close), place).text());
      done = close + 1;
    }
    return done == 0 ? place : place.withText(replaced.append(text.substring(done)).toString());
  }

  private Node valueOf(String written, Node place) {
    String name = written.strip();
    Resolved value = resolved.get(name);
    if (value == null) {
      value = resolve(name, place);
      resolved.put(name, value);
    }
    values += value.size();
    if (values > MAX_VALUES) {
      throw place.error(
          "The environment's values expand to more than " + MAX_VALUES + ". Use fewer of them.");
    }
    return value.node();
  }

  private Resolved resolve(String name, Node place) {
    Node definition = environment.entries().get(name);
    if (definition == null) {
      throw place.error(
          "The environment "
              + environment.name()
              + " has no value \""
              + name
              + "\". Add it there, or write $${ to keep the text."
              + Names.suggest(name, Sets.union(environment.entries().keySet(), resolved.keySet())));
    }
    if (++chain > LONGEST_CHAIN) {
      throw definition.error(
          "\""
              + name
              + "\" refers to itself, or through more than "
              + LONGEST_CHAIN
              + " other values. Write it out.");
    }
    Node value = applyTo(definition);
    chain--;
    return new Resolved(value, value.size());
  }
}
