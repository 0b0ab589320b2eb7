package io.github.aztopo.terraform.generate;

import static io.github.aztopo.terraform.syntax.TerraformAddress.DEFAULT_PROVIDER;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.Hcl;
import java.util.List;

/**
 * The text of a generated associations file.
 *
 * <p>Terraform evaluates a whole resource for each reference to one of its instances, so a
 * reference for each association plans in quadratic time or worse. Here each resource is read once,
 * into a map of IDs, and the associations are plain text.
 *
 * <p>{@link GeneratedFile} recognises the file by its first line, and takes the keys of one that no
 * longer evaluates from the lines of its two tables.
 */
final class AssociationsHcl {
  private static final String IDS = "local.aztopo_ids";

  private final HclWriter hcl = new HclWriter();
  private final OwnAddresses own;
  private final Takeover changes;
  private final AssociationOperands ends;
  private final String provider;

  private AssociationsHcl(
      OwnAddresses own, Takeover changes, AssociationOperands ends, String provider) {
    this.own = own;
    this.changes = changes;
    this.ends = ends;
    this.provider = provider;
  }

  static String write(
      OwnAddresses own, Takeover changes, AssociationOperands ends, String provider) {
    return new AssociationsHcl(own, changes, ends, provider).write();
  }

  private String write() {
    hcl.comment(GeneratedFile.HEADER, "Change the mapping and generate it again.");
    hcl.notes(changes.leftElsewhere);
    hcl.gap().open("locals {");
    for (AssociationKind kind : AssociationKind.values()) {
      table(kind);
    }
    ids();
    hcl.close("}");
    for (AssociationKind kind : AssociationKind.values()) {
      resource(kind);
    }
    changes.moves.forEach(move -> move.write(hcl));
    imports();
    return hcl.text();
  }

  private void table(AssociationKind kind) {
    List<Association> associations = kind.among(changes.written);
    if (associations.isEmpty()) {
      hcl.gap().attribute(tableName(kind), "{}");
      return;
    }
    hcl.gap().open(tableName(kind) + " = { for key, ends in {");
    for (Association association : associations) {
      AssociationOperands.Pair pair = ends.of(association);
      hcl.open(Hcl.quote(association.key()) + " = {")
          .attribute("nic", Hcl.quote(pair.nic().label()))
          .attribute("ip_configuration", Hcl.quote(pair.ipConfiguration()))
          .attribute(kind.targetField, Hcl.quote(pair.target().label()))
          .close("}");
    }
    hcl.close(
        "} : key => ends if "
            + isDeclared("ends.nic")
            + " && "
            + isDeclared("ends." + kind.targetField)
            + " }");
  }

  private static String isDeclared(String label) {
    return "can(local.aztopo_declared[" + label + "])";
  }

  private void ids() {
    hcl.gap()
        .comment(
            "An association goes when an end is no longer in this map. If you delete one of",
            "these blocks altogether, delete its line here too.")
        .open("aztopo_ids = merge(");
    ends.blocks.forEach(
        (block, repeated) ->
            hcl.line(
                repeated
                    ? "{ for key, one in " + block + " : \"" + block + "[${key}]\" => one.id },"
                    : "{ " + Hcl.quote(block) + " = " + block + ".id },"));
    if (!ends.literals.isEmpty()) {
      hcl.comment("A literal ID does not follow its resource's removal.").open("{");
      ends.literals.forEach((label, id) -> hcl.attribute(Hcl.quote(label), Hcl.quote(id)));
      hcl.close("},");
    }
    hcl.close(")");
    // Searching keys() for each association is quadratic, and can() of a new ID is unknown.
    hcl.gap().attribute("aztopo_declared", "{ for label in keys(" + IDS + ") : label => true }");
  }

  /** Written even when empty, because a user's {@code depends_on} may name it. */
  private void resource(AssociationKind kind) {
    hcl.gap().openResource(kind.resourceType, GeneratedFile.OWN_NAME);
    if (!provider.equals(DEFAULT_PROVIDER)) {
      hcl.attribute("provider", provider);
    }
    hcl.attribute("for_each", "local." + tableName(kind))
        .gap()
        .attribute("network_interface_id", IDS + "[each.value.nic]")
        .attribute("ip_configuration_name", "each.value.ip_configuration")
        .attribute(kind.targetArgument, IDS + "[each.value." + kind.targetField + "]");
    if (ends.dependencies.containsKey(kind)) {
      hcl.gap()
          .comment("These create what the literal IDs name, so they must not depend on this block.")
          .attribute("depends_on", "[" + String.join(", ", ends.dependencies.get(kind)) + "]");
    }
    hcl.close("}");
  }

  private void imports() {
    if (own.module().isRoot()) {
      changes.imported.forEach(association -> importBlock(association, hcl));
    } else if (!changes.imported.isEmpty()) {
      HclWriter blocks = new HclWriter();
      changes.imported.forEach(association -> importBlock(association, blocks));
      hcl.gap().comment("Copy these to the root module, the only one that may import:", "");
      blocks.text().lines().forEach(hcl::comment);
    }
  }

  private void importBlock(Association association, HclWriter out) {
    AssociationOperands.Pair pair = ends.of(association);
    Ref<?> configuration =
        pair.nic().id().child(ResourceType.IP_CONFIGURATION, pair.ipConfiguration());
    out.gap()
        .open("import {")
        .attribute("to", own.of(association).toString())
        .attribute("id", Hcl.quote(configuration.text() + "|" + pair.target().id().text()))
        .close("}");
  }

  private static String tableName(AssociationKind kind) {
    return "aztopo_" + kind.targetField + "_associations";
  }
}
