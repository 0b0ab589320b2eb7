package io.github.aztopo.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.Origin;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.Side;
import io.github.aztopo.reach.TrafficPath;
import io.github.aztopo.text.Controls;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.util.List;

/** Answers about reachability, as text or JSON. */
public final class ReachReport {
  /** An answer can have a path for each rule of a security group. */
  private static final int MOST_PATHS = 20;

  private ReachReport() {}

  /** The verdict, then each path with its hops, their origins, and what to do. */
  public static String text(Answer answer) {
    StringBuilder text = new StringBuilder(answer.verdict().toString()).append('\n');
    List<TrafficPath> paths = answer.paths();
    for (TrafficPath path : Iterables.limit(paths, MOST_PATHS)) {
      text.append('\n')
          .append(
              Controls.escape(
                  path.from() + " to " + path.to() + " on " + path.ports() + ": " + path.verdict()))
          .append('\n');
      for (Hop hop : path.hops()) {
        String line =
            Strings.padEnd(hop.verdict().toString(), 9, ' ')
                + hop.reason()
                + hop.origin().map(it -> " (" + place(it) + ")").orElse("");
        text.append("  ").append(Controls.escape(line)).append('\n');
      }
      path.decidingHop()
          .flatMap(Hop::advice)
          .ifPresent(advice -> text.append("  ").append(Controls.escape(advice)).append('\n'));
    }
    if (paths.size() > MOST_PATHS) {
      text.append("\nAnd ")
          .append(paths.size() - MOST_PATHS)
          .append(" more paths, which the JSON format lists.\n");
    }
    return text.toString();
  }

  /** {@code FILE:LINE} where the input tells it, and otherwise the Terraform address. */
  private static String place(Origin origin) {
    return origin.file().isPresent() && origin.line().isPresent()
        ? origin.file().get() + ":" + origin.line().getAsInt()
        : origin.toString();
  }

  /** An object with the {@code verdict} and all the {@code paths}. */
  public static String json(Answer answer) {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("verdict", answer.verdict().toString());
          json.writeArrayFieldStart("paths");
          for (TrafficPath path : answer.paths()) {
            json.writeStartObject();
            json.writeStringField("verdict", path.verdict().toString());
            write("from", path.from(), json);
            write("to", path.to(), json);
            json.writeStringField("ports", path.ports().toString());
            json.writeArrayFieldStart("hops");
            for (Hop hop : path.hops()) {
              write(hop, json);
            }
            json.writeEndArray();
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeEndObject();
        });
  }

  private static void write(Hop hop, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("verdict", hop.verdict().toString());
    json.writeStringField("type", hop.resource().type().toString());
    json.writeStringField("resource", hop.resourceName());
    if (hop.rule().isPresent()) {
      json.writeStringField("rule", Holes.display(hop.rule().get()));
    }
    json.writeStringField("origin", hop.origin().map(ReachReport::place).orElse(null));
    json.writeStringField("reason", hop.reason());
    if (hop.advice().isPresent()) {
      json.writeStringField("advice", hop.advice().get());
    }
    json.writeEndObject();
  }

  /** The whole internet is not spelled out, and nor are the addresses of machines. */
  private static void write(String field, Side side, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringField("name", side.toString());
    if (!side.isWholeInternet()) {
      json.writeArrayFieldStart(side.machines().isEmpty() ? "addresses" : "resources");
      for (Object item : side.machines().isEmpty() ? side.addresses() : side.names()) {
        json.writeString(item.toString());
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }
}
