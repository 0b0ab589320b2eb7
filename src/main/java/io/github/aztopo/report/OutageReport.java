package io.github.aztopo.report;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.Outage.Effect;
import io.github.aztopo.analysis.SinglePoints;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Prints an {@link Outage} or {@link SinglePoints} for people or for programs.
 *
 * <pre>{@code
 * System.out.print(OutageReport.text(Outage.of(topology, Failure.region("eastus"))));
 * }</pre>
 */
public final class OutageReport {
  private static final String IDLE = "Serving nothing to begin with";

  /** One list of effects, with its JSON field and its heading. */
  private record Section(String field, String heading, List<Effect> effects) {}

  private OutageReport() {}

  /** What is down, degraded, unknown and idle, each with its reason. */
  public static String text(Outage outage) {
    StringBuilder text =
        new StringBuilder("Losing ").append(Names.list(outage.failures())).append(": ");
    text.append(outage.down().size()).append(" down, ");
    text.append(outage.degraded().size()).append(" degraded, ");
    text.append(outage.unknown().size()).append(" unknown.\n");
    text.append(nothingToJudge(outage.topology()));
    sections(outage).forEach(section -> print(section, outage.topology(), text));
    return text.toString();
  }

  /** Each single point of failure with what it takes down, then what is unknown and idle. */
  public static String text(SinglePoints points) {
    int count = points.all().size();
    StringBuilder text =
        new StringBuilder(count == 0 ? "No" : Integer.toString(count))
            .append(count > 1 ? " single points of failure" : " single point of failure")
            .append(reservation(points))
            .append(".\n");
    text.append(nothingToJudge(points.topology()));
    // What has no zone is at risk from every zone alike, which needs saying only once.
    ListMultimap<List<Effect>, Failure> risks = LinkedListMultimap.create();
    for (SinglePoints.Point point : points.all()) {
      print(
          new Section("", "Losing " + point.failure() + " takes down", point.down()),
          points.topology(),
          text);
      if (!point.atRisk().isEmpty()) {
        risks.put(point.atRisk(), point.failure());
      }
    }
    risks
        .asMap()
        .forEach(
            (effects, zones) -> {
              String heading =
                  "Losing "
                      + zones.stream().map(Failure::toString).collect(joining(" or "))
                      + " may take down";
              print(new Section("", heading, effects), points.topology(), text);
            });
    remainder(points).forEach(section -> print(section, points.topology(), text));
    return text.toString();
  }

  /**
   * An object with {@code failures}, the names that are {@code down}, {@code degraded}, {@code
   * unknown} and {@code idle}, and their {@code details}.
   */
  public static String json(Outage outage) {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeArrayFieldStart("failures");
          for (Failure failure : outage.failures()) {
            json.writeStartObject();
            write(failure, json);
            json.writeEndObject();
          }
          json.writeEndArray();
          write(sections(outage), outage.topology(), json);
          json.writeEndObject();
        });
  }

  /**
   * An object with {@code singlePoints}, each with what is {@code down} and {@code atRisk}. The
   * other fields are those of an outage: {@code down} is what any one failure takes down, and
   * {@code degraded} is empty.
   */
  public static String json(SinglePoints points) {
    SortedMap<Ref<?>, Effect> down = new TreeMap<>();
    points
        .all()
        .forEach(
            point -> point.down().forEach(effect -> down.putIfAbsent(effect.resource(), effect)));
    List<Section> summary = new ArrayList<>();
    summary.add(new Section("down", "", List.copyOf(down.values())));
    summary.add(new Section("degraded", "", List.of()));
    summary.addAll(remainder(points));
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeArrayFieldStart("singlePoints");
          for (SinglePoints.Point point : points.all()) {
            json.writeStartObject();
            write(point.failure(), json);
            write(
                List.of(
                    new Section("down", "", point.down()),
                    new Section("atRisk", "", point.atRisk())),
                points.topology(),
                json);
            json.writeEndObject();
          }
          json.writeEndArray();
          write(summary, points.topology(), json);
          json.writeEndObject();
        });
  }

  private static String reservation(SinglePoints points) {
    if (!points.unknown().isEmpty()) {
      return " found, but some services are unknown";
    }
    return points.all().isEmpty() && !points.idle().isEmpty()
        ? " found, but some services serve nothing"
        : "";
  }

  /** Without this an input that lacks its load balancers would read as an all-clear. */
  private static String nothingToJudge(Topology topology) {
    return Stream.of(
                LOAD_BALANCING_RULE,
                NAT_RULE,
                NAT_POOL,
                PROFILE,
                ENDPOINT,
                APPLICATION_GATEWAY,
                NAT_GATEWAY)
            .allMatch(type -> topology.all(type).isEmpty())
        ? "The input has no load-balancing rule, NAT rule, gateway or Traffic Manager profile to judge.\n"
        : "";
  }

  private static List<Section> sections(Outage outage) {
    return List.of(
        new Section("down", "Down", outage.down()),
        new Section("degraded", "Degraded", outage.degraded()),
        new Section("unknown", "Unknown", outage.unknown()),
        new Section("idle", IDLE, outage.idle()));
  }

  private static List<Section> remainder(SinglePoints points) {
    return List.of(
        new Section("unknown", "Unknown", points.unknown()),
        new Section("idle", IDLE, points.idle()));
  }

  private static void print(Section section, Topology topology, StringBuilder text) {
    if (section.effects().isEmpty()) {
      return;
    }
    text.append('\n').append(section.heading()).append(":\n");
    for (Effect effect : section.effects()) {
      text.append("  ").append(effect.resource().type()).append(' ');
      text.append(topology.displayName(effect.resource())).append('\n');
      text.append("    ").append(effect.reason()).append('\n');
    }
  }

  private static void write(Failure failure, JsonGenerator json) throws IOException {
    json.writeStringField("kind", Names.fold(failure.kind().name()));
    json.writeStringField("name", failure.name());
  }

  private static void write(List<Section> sections, Topology topology, JsonGenerator json)
      throws IOException {
    for (Section section : sections) {
      json.writeArrayFieldStart(section.field());
      for (Effect effect : section.effects()) {
        json.writeString(topology.displayName(effect.resource()));
      }
      json.writeEndArray();
    }
    json.writeArrayFieldStart("details");
    for (Section section : sections) {
      for (Effect effect : section.effects()) {
        json.writeStartObject();
        json.writeStringField("resource", topology.displayName(effect.resource()));
        json.writeStringField("type", effect.resource().type().toString());
        json.writeStringField("status", section.field());
        json.writeStringField("reason", effect.reason());
        json.writeStringField(
            "origin", topology.originOf(effect.resource()).map(Origin::toString).orElse(null));
        json.writeEndObject();
      }
    }
    json.writeEndArray();
  }
}
