package io.github.aztopo.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Prints derived associations. A resource is given by name, or as {@code GROUP/NAME} where the name
 * is not unique.
 *
 * <pre>{@code
 * System.out.print(AssociationsReport.table(associations));
 * }</pre>
 */
public final class AssociationsReport {
  private static final List<String> HEADER =
      List.of("VM", "NIC", "IP CONFIGURATION", "TARGET", "RULE");

  private AssociationsReport() {}

  /** A row for each association, then the VMs that no rule takes. */
  public static String table(Associations associations) {
    Topology topology = associations.topology();
    List<List<String>> rows = new ArrayList<>(List.of(HEADER));
    for (Association association : associations) {
      rows.add(
          List.of(
              vmOf(association, topology).orElse("-"),
              topology.displayName(association.nic()),
              association.ipConfiguration().name(),
              topology.displayName(association.target()) + suffix(association),
              association.rule().orElseThrow()));
    }
    List<String> unmatched = unmatched(associations);
    return (rows.size() == 1 ? "No associations.\n" : align(rows))
        + (unmatched.isEmpty() ? "" : "\nNo rule takes: " + String.join(", ", unmatched) + "\n");
  }

  /** An object with {@code associations}, {@code vmToLoadBalancers} and {@code unmatchedVms}. */
  public static String json(Associations associations) {
    Topology topology = associations.topology();
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeArrayFieldStart("associations");
          for (Association association : associations) {
            write(association, topology, json);
          }
          json.writeEndArray();
          json.writeObjectFieldStart("vmToLoadBalancers");
          for (Ref<Vm> vm : associations.vmToLoadBalancer().keySet()) {
            writeArray(
                topology.displayName(vm),
                Iterables.transform(associations.vmToLoadBalancer().get(vm), topology::displayName),
                json);
          }
          json.writeEndObject();
          writeArray("unmatchedVms", unmatched(associations), json);
          json.writeEndObject();
        });
  }

  private static void write(Association association, Topology topology, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("key", association.key());
    json.writeStringField("vm", vmOf(association, topology).orElse(null));
    json.writeStringField("nic", topology.displayName(association.nic()));
    json.writeStringField("ipConfiguration", association.ipConfiguration().name());
    json.writeStringField("loadBalancer", owner(association, ResourceType.LOAD_BALANCER, topology));
    json.writeStringField("pool", association.pool().map(Ref::name).orElse(null));
    json.writeStringField("natRule", association.natRule().map(Ref::name).orElse(null));
    if (association.appGatewayPool().isPresent()) {
      json.writeStringField(
          "appGateway", owner(association, ResourceType.APPLICATION_GATEWAY, topology));
      json.writeStringField("appGatewayPool", association.target().name());
    } else if (association.applicationSecurityGroup().isPresent()) {
      json.writeStringField("applicationSecurityGroup", topology.displayName(association.target()));
    }
    json.writeStringField("rule", association.rule().orElseThrow());
    json.writeEndObject();
  }

  private static @Nullable String owner(
      Association association, ResourceType<?> type, Topology topology) {
    Ref<?> root = association.target().root();
    return root.type() == type ? topology.displayName(root) : null;
  }

  private static String suffix(Association association) {
    if (association.appGatewayPool().isPresent()) {
      return " (gateway)";
    }
    if (association.applicationSecurityGroup().isPresent()) {
      return " (ASG)";
    }
    return association.natRule().isPresent() ? " (NAT)" : "";
  }

  private static void writeArray(String field, Iterable<String> values, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(field);
    for (String value : values) {
      json.writeString(value);
    }
    json.writeEndArray();
  }

  /** Several only for a NIC that is given to several VMs, which Azure refuses. */
  private static Optional<String> vmOf(Association association, Topology topology) {
    List<Vm> vms = topology.vmsOf(association.nic());
    return vms.isEmpty()
        ? Optional.empty()
        : Optional.of(String.join(", ", Lists.transform(vms, vm -> topology.displayName(vm.id()))));
  }

  private static List<String> unmatched(Associations associations) {
    return Lists.transform(
        associations.unmatchedVms(), vm -> associations.topology().displayName(vm.id()));
  }

  private static String align(List<List<String>> rows) {
    int last = HEADER.size() - 1;
    int[] widths = new int[last];
    for (List<String> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      for (int column = 0; column < last; column++) {
        text.append(Strings.padEnd(row.get(column), widths[column] + 2, ' '));
      }
      text.append(row.get(last)).append('\n');
    }
    return text.toString();
  }
}
