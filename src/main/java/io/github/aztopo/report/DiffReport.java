package io.github.aztopo.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Ascii;
import io.github.aztopo.analysis.DiffWarning;
import io.github.aztopo.analysis.NotCompared;
import io.github.aztopo.analysis.ResourceChange;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Prints a {@link TopologyDiff} as {@code aztopo diff} does.
 *
 * <pre>{@code
 * System.out.print(DiffReport.text(TopologyDiff.between(deployed, intended)));
 * }</pre>
 */
public final class DiffReport {
  private final TopologyDiff diff;
  private final JsonGenerator json;

  private DiffReport(TopologyDiff diff, JsonGenerator json) {
    this.diff = diff;
    this.json = json;
  }

  /** One line for each fact, then a summary. */
  public static String text(TopologyDiff diff) {
    return diff + "\n";
  }

  /**
   * An object with the arrays {@code added}, {@code removed}, {@code changed}, {@code notCompared},
   * {@code warnings}, {@code opened} and {@code closed}. The first two hold resources, then
   * associations.
   */
  public static String json(TopologyDiff diff) {
    return Json.write(json -> new DiffReport(diff, json).write());
  }

  private interface Fields<T> {
    void write(T item) throws IOException;
  }

  private void write() throws IOException {
    json.writeStartObject();
    oneSided("added", diff.added(), diff.addedAssociations());
    oneSided("removed", diff.removed(), diff.removedAssociations());
    array("changed", diff.changed(), this::change);
    array("notCompared", diff.notCompared(), this::gap);
    array("warnings", diff.warnings(), this::warning);
    array("opened", diff.opened(), flow -> ReachReport.write(flow, json));
    array("closed", diff.closed(), flow -> ReachReport.write(flow, json));
    if (diff.flowsNotCompared().isPresent()) {
      json.writeStringField("flowsNotCompared", diff.flowsNotCompared().get());
    }
    json.writeEndObject();
  }

  private void oneSided(String field, List<Resource> resources, List<Association> associations)
      throws IOException {
    json.writeArrayFieldStart(field);
    objects(resources, this::resource);
    objects(associations, this::association);
    json.writeEndArray();
  }

  private void resource(Resource resource) throws IOException {
    identity(resource.id());
    origin(resource.origin());
  }

  private void association(Association association) throws IOException {
    json.writeStringField("type", "associations");
    json.writeStringField("key", association.key());
    json.writeStringField("nic", diff.displayName(association.nic()));
    json.writeStringField("ipConfiguration", association.ipConfiguration().name());
    if (association.applicationSecurityGroup().isPresent()) {
      json.writeStringField("applicationSecurityGroup", diff.displayName(association.target()));
    } else {
      json.writeStringField(
          association.appGatewayPool().isPresent() ? "applicationGateway" : "loadBalancer",
          diff.displayName(association.target().root()));
      json.writeStringField(
          association.natRule().isPresent() ? "natRule" : "pool", association.target().name());
    }
    origin(association.origin());
  }

  private void change(ResourceChange change) throws IOException {
    resource(change.after());
    array(
        "attributes",
        change.attributes(),
        attribute -> {
          json.writeStringField("attribute", attribute.attribute());
          json.writeStringField("old", attribute.before().orElse(null));
          json.writeStringField("new", attribute.after().orElse(null));
        });
  }

  private void gap(NotCompared gap) throws IOException {
    if (gap.resource().isPresent()) {
      identity(gap.resource().get());
    }
    json.writeStringField("message", gap.message());
  }

  private void warning(DiffWarning warning) throws IOException {
    json.writeStringField("kind", Ascii.toLowerCase(warning.kind().name()).replace('_', '-'));
    identity(warning.resource());
    json.writeStringField("message", warning.message());
  }

  private void identity(Ref<?> id) throws IOException {
    json.writeStringField("type", id.type().collectionName());
    json.writeStringField("resource", diff.displayName(id));
  }

  private void origin(Optional<Origin> origin) throws IOException {
    json.writeStringField("origin", origin.map(Origin::toString).orElse(null));
  }

  private <T> void array(String field, List<T> items, Fields<T> fields) throws IOException {
    json.writeArrayFieldStart(field);
    objects(items, fields);
    json.writeEndArray();
  }

  private <T> void objects(List<T> items, Fields<T> fields) throws IOException {
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
  }
}
