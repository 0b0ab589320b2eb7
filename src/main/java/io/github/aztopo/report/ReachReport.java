package io.github.aztopo.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.Flow;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.Side;
import io.github.aztopo.reach.TrafficPath;
import io.github.aztopo.text.Controls;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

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
                  path.from()
                      + " to "
                      + path.to()
                      + " on "
                      + path.ports()
                      + (isIpv6(path.from()) ? " over IPv6: " : ": ")
                      + path.verdict()))
          .append('\n');
      for (Hop hop : path.hops()) {
        String line =
            Strings.padEnd(hop.verdict().toString(), 9, ' ')
                + hop.reason()
                + hop.place().map(it -> " (" + it + ")").orElse("");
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

  private static boolean isIpv6(Side side) {
    List<Cidr> addresses = side.addresses();
    return !addresses.isEmpty() && addresses.get(0).version() == IpVersion.IPV6;
  }

  /** A table of flows. */
  public static String text(List<Flow> flows) {
    if (flows.isEmpty()) {
      return "No traffic flows.\n";
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("FROM", "TO", "VERDICT", "PORTS"));
    flows.forEach(
        flow ->
            rows.add(
                List.of(
                    Controls.escape(flow.from().toString()),
                    Controls.escape(flow.to().toString()),
                    flow.verdict().toString(),
                    flow.ports().toString())));
    int[] widths =
        IntStream.range(0, 3)
            .map(
                column ->
                    rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow() + 2)
            .toArray();
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        text.append(row.get(column)).append(" ".repeat(widths[column] - row.get(column).length()));
      }
      text.append(row.get(widths.length)).append('\n');
    }
    return text.toString();
  }

  /**
   * An object with the {@code flows}, whose {@code from} and {@code to} index its {@code sides}.
   */
  public static String json(List<Flow> flows) {
    return Json.write(
        json -> {
          Map<Side, Integer> sides = new LinkedHashMap<>();
          json.writeStartObject();
          json.writeArrayFieldStart("flows");
          for (Flow flow : flows) {
            json.writeStartObject();
            json.writeNumberField(
                "from", sides.computeIfAbsent(flow.from(), unused -> sides.size()));
            json.writeNumberField("to", sides.computeIfAbsent(flow.to(), unused -> sides.size()));
            json.writeStringField("ports", flow.ports().toString());
            json.writeStringField("verdict", flow.verdict().toString());
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeArrayFieldStart("sides");
          for (Side side : sides.keySet()) {
            write(side, json);
          }
          json.writeEndArray();
          json.writeEndObject();
        });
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
            write(new Flow(path.from(), path.to(), path.ports(), path.verdict()), json);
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
    json.writeStringField("origin", hop.place().orElse(null));
    json.writeStringField("reason", hop.reason());
    if (hop.advice().isPresent()) {
      json.writeStringField("advice", hop.advice().get());
    }
    json.writeEndObject();
  }

  /** The fields of a flow, into an open object. */
  static void write(Flow flow, JsonGenerator json) throws IOException {
    json.writeStringField("verdict", flow.verdict().toString());
    json.writeFieldName("from");
    write(flow.from(), json);
    json.writeFieldName("to");
    write(flow.to(), json);
    json.writeStringField("ports", flow.ports().toString());
  }

  /** The whole internet is not spelled out, and nor are the addresses of machines. */
  private static void write(Side side, JsonGenerator json) throws IOException {
    json.writeStartObject();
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
