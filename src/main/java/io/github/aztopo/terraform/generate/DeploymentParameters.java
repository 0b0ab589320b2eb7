package io.github.aztopo.terraform.generate;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.Multimaps;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.generate.Destination.Language;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The associations as a parameters file, for a Bicep or ARM template that lists them on its NICs.
 */
final class DeploymentParameters {
  private static final String SCHEMA =
      "https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#";
  private static final List<String> FIELDS =
      List.of("key", "subscription", "resourceGroup", "parent", "name");

  private final Previous previous;
  private final JsonGenerator json;

  private DeploymentParameters(Previous previous, JsonGenerator json) {
    this.previous = previous;
    this.json = json;
  }

  static HclWithNotes write(Associations associations, FileOptions options) {
    Topology topology = associations.topology();
    Set<String> problems = new LinkedHashSet<>();
    associations.forEach(association -> problemOf(association, topology).ifPresent(problems::add));
    HclWithNotes.refuse(problems);
    Optional<List<Entry>> last =
        options
            .destination()
            .flatMap(file -> file.earlierJson(Language.OTHER, DeploymentParameters::entriesIn));
    SingleEnvironment guard =
        new SingleEnvironment(last.orElse(List.of()), topology, associations, options.consent());
    if (last.isEmpty()) {
      replacedInAzure(associations).forEach(guard.removals::noLongerDerived);
    }
    return new HclWithNotes(
        Json.write(json -> new DeploymentParameters(guard.previous, json).write(associations)),
        guard.notes());
  }

  /** A deployment replaces a NIC's whole list, so what an export shows beside ours would go. */
  private static Stream<Association> replacedInAzure(Associations associations) {
    Set<Association> derived = Set.copyOf(associations.all());
    return associations.all().stream()
        .flatMap(
            ours ->
                associations.topology().associationsOf(ours.nic()).stream()
                    .filter(held -> held.target().type() == ours.target().type()))
        .filter(held -> held.azureId().isPresent() && !derived.contains(held));
  }

  /** The template finds a NIC's entry by name, and makes each target's ID from its names. */
  private static Optional<String> problemOf(Association association, Topology topology) {
    Ref<?> nic = association.nic();
    Ref<?> target = association.target();
    String written =
        association.ipConfiguration().shortPath()
            + target.shortPath()
            + scope(association, Ref::resourceGroup).orElse("")
            + scope(association, Ref::subscription).orElse("");
    if (Holes.in(written)) {
      return Optional.of(
          association
              + " cannot be written, as the input does not tell these names."
              + Holes.advice(written));
    }
    return topology.candidates(Ref.parse(ResourceType.NIC, nic.name())).size() <= 1
        ? Optional.empty()
        : Optional.of(
            "Several NICs are named " + nic.name() + ". Write a file for each resource group.");
  }

  /** The target's resource group or subscription, unless that is the NIC's own. */
  private static Optional<String> scope(
      Association association, Function<Ref<?>, Optional<String>> part) {
    String own = part.apply(association.nic()).orElse("");
    return part.apply(association.target()).filter(other -> !other.equalsIgnoreCase(own));
  }

  private static String parameter(AssociationKind kind) {
    return switch (kind) {
      case POOL -> "nicPools";
      case NAT_RULE -> "nicNatRules";
      case APP_GATEWAY_POOL -> "nicGatewayPools";
      case SECURITY_GROUP -> "nicSecurityGroups";
    };
  }

  private static List<Entry> entriesIn(Node root) {
    Node parameters = root.only("$schema", "contentVersion", "parameters").get("parameters");
    parameters.only(
        Stream.of(AssociationKind.values()).map(DeploymentParameters::parameter).toList());
    Set<Entry> entries = new LinkedHashSet<>();
    for (AssociationKind kind : AssociationKind.values()) {
      parameters.find(parameter(kind)).stream()
          .flatMap(parameter -> parameter.only("value").get("value").entries().values().stream())
          .flatMap(nic -> nic.entries().values().stream())
          .flatMap(configuration -> configuration.list().stream())
          .map(row -> row.only(FIELDS).get("key"))
          .forEach(
              key ->
                  entries.add(
                      Entry.ofKey(kind, key.text()).orElseThrow(() -> key.error("No key."))));
    }
    return new ArrayList<>(entries);
  }

  private void write(Associations associations) throws IOException {
    json.writeStartObject();
    json.writeStringField("$schema", SCHEMA);
    json.writeStringField("contentVersion", "1.0.0.0");
    json.writeObjectFieldStart("parameters");
    for (AssociationKind kind : AssociationKind.values()) {
      List<Association> ofKind = kind.among(associations.all());
      // Azure refuses a parameter that the template does not declare.
      if (!ofKind.isEmpty()) {
        json.writeObjectFieldStart(parameter(kind));
        json.writeObjectFieldStart("value");
        for (Collection<Association> ofNic :
            Multimaps.index(ofKind, Association::nic).asMap().values()) {
          nic(ofNic);
        }
        json.writeEndObject();
        json.writeEndObject();
      }
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private void nic(Collection<Association> associations) throws IOException {
    json.writeObjectFieldStart(associations.iterator().next().nic().name());
    for (Map.Entry<String, Collection<Association>> configuration :
        Multimaps.index(associations, one -> one.ipConfiguration().name()).asMap().entrySet()) {
      json.writeArrayFieldStart(configuration.getKey());
      for (Association association : configuration.getValue()) {
        json.writeStartObject();
        json.writeStringField("key", previous.keyOf(association));
        json.writeStringField("subscription", scope(association, Ref::subscription).orElse(null));
        json.writeStringField("resourceGroup", scope(association, Ref::resourceGroup).orElse(null));
        json.writeStringField("parent", association.target().parent().map(Ref::name).orElse(null));
        json.writeStringField("name", association.target().name());
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }
}
