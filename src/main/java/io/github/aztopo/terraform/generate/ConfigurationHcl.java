package io.github.aztopo.terraform.generate;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.terraform.azurerm.Arguments;
import io.github.aztopo.terraform.azurerm.AssociationArguments;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.terraform.azurerm.LinkResource;
import io.github.aztopo.terraform.syntax.Hcl;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The text of a generated configuration: for each block, a table of instances and the block. */
public final class ConfigurationHcl {
  private static final String CREATE_AFTER = "create_after";
  private static final ImmutableSet<ResourceType<?>> REWRITE_THE_LOAD_BALANCER =
      ImmutableSet.of(PROBE, LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, OUTBOUND_RULE);

  private final Topology topology;
  private final HclWriter hcl = new HclWriter();
  private final IdMaps ids;
  private final Map<TerraformAddress, Map<String, Arguments>> blocks = new LinkedHashMap<>();
  private final Map<TerraformAddress, ResourceType<?>> types = new LinkedHashMap<>();

  private ConfigurationHcl(Topology topology) {
    this.topology = topology;
    this.ids = new IdMaps(topology);
  }

  /** The configuration that declares these resources of a topology. */
  public static String write(Topology topology, List<Resource> resources, List<String> notes) {
    return new ConfigurationHcl(topology).write(resources, notes);
  }

  private String write(List<Resource> resources, List<String> notes) {
    for (Resource resource : resources) {
      TerraformAddress address = GeneratedAddresses.IN_ROOT.of(resource).orElseThrow();
      types.put(address.resource(), resource.id().type());
      add(address, Azurerm.write(resource, ids));
    }
    LinkResource.ALL.forEach(link -> resources.forEach(resource -> addLinks(link, resource)));
    for (Association association : topology.associations()) {
      add(GeneratedAddresses.IN_ROOT.of(association), AssociationArguments.write(association, ids));
    }
    header(notes);
    blocks.forEach(this::block);
    vms();
    ids.write(hcl);
    idsOutput();
    return hcl.text();
  }

  private void addLinks(LinkResource<?> link, Resource subject) {
    for (Ref<?> target : link.targetsOf(subject)) {
      add(
          GeneratedAddresses.IN_ROOT.of(link, subject.id(), target),
          link.write(subject.id(), target, ids));
    }
  }

  private void add(TerraformAddress address, Arguments arguments) {
    blocks
        .computeIfAbsent(address.resource(), unused -> new LinkedHashMap<>())
        .put(address.key().orElseThrow(), arguments);
  }

  /** It has no terraform block, as a module may have only one list of required providers. */
  private void header(List<String> notes) {
    hcl.comment(
        "Converted from a topology by aztopo, for azurerm 4.55 or later.",
        "Converting again replaces this file: keep your own blocks in another.",
        "The provider, the resource groups and the VMs are yours to declare.",
        "Settings that aztopo does not model start at the provider's defaults, and then stay as they are.");
    hcl.notes(notes);
    hcl.gap()
        .open("variable " + Hcl.quote(CREATE_AFTER) + " {")
        .attribute("description", "\"What must exist first, such as the resource groups.\"")
        .attribute("type", "any")
        .attribute("default", "null")
        .close("}");
  }

  private void block(TerraformAddress block, Map<String, Arguments> instances) {
    String table =
        "topology_"
            + block.type().substring("azurerm_".length())
            + (block.name().equals("this") ? "" : "_" + block.name());
    Columns columns = new Columns(List.copyOf(instances.values()));
    hcl.gap().open("locals {").open(table + " = {");
    instances.forEach(
        (key, instance) -> {
          columns.writeRow(instance, hcl.open(Hcl.quote(key) + " = {"));
          hcl.close("}");
        });
    hcl.close("}").close("}");

    hcl.gap().openResource(block.type(), block.name()).attribute("for_each", "local." + table);
    columns.writeBody("each.value", hcl.gap());
    ordering(block);
    lifecycle(block);
    hcl.close("}");
  }

  /** A name, unlike an ID, does not make Terraform wait for the parent or group that it names. */
  private void ordering(TerraformAddress block) {
    ResourceType<?> type = types.get(block);
    if (type != null && Azurerm.block(block.type()).orElseThrow().identity().parentId().isEmpty()) {
      List<String> first =
          blocksOf(it -> it == type.parent().orElse(null) || (type == PEERING && it == SUBNET));
      hcl.gap()
          .attribute(
              "depends_on", first.isEmpty() ? "[var." + CREATE_AFTER + "]" : first.toString());
    }
    if (type == POOL_ADDRESS) {
      afterLoadBalancerWrites();
    }
  }

  private void lifecycle(TerraformAddress block) {
    List<String> unmodelled = UnmodelledSettings.of(block.type());
    if (unmodelled.isEmpty()) {
      return;
    }
    hcl.gap().open("lifecycle {");
    if (types.get(block) == PUBLIC_IP) {
      hcl.comment("So that a frontend or NIC lets go of an address before it is deleted.");
      hcl.attribute("create_before_destroy", "true");
    }
    hcl.attribute("ignore_changes", "[" + String.join(", ", unmodelled) + "]").close("}");
  }

  /** The provider locks only the pool for an address, but rewrites it with each probe and rule. */
  private void afterLoadBalancerWrites() {
    List<String> writers = blocksOf(REWRITE_THE_LOAD_BALANCER::contains);
    if (!writers.isEmpty()) {
      hcl.gap()
          .comment("These rewrite the load balancer, and can lose an address added meanwhile.");
      hcl.attribute("depends_on", "[" + String.join(", ", writers) + "]");
    }
  }

  private List<String> blocksOf(Predicate<ResourceType<?>> which) {
    return Maps.filterValues(types, which::test).keySet().stream().map(String::valueOf).toList();
  }

  private void vms() {
    List<String> associations =
        blocks.keySet().stream().filter(b -> !types.containsKey(b)).map(String::valueOf).toList();
    hcl.gap().open("locals {");
    hcl.comment(
        "Naming the associations orders each user of this map after them. Azure refuses to",
        "change a NIC while its VM is being deleted.");
    hcl.open("topology_vms = [").open("{");
    for (Vm vm : topology.all(VM)) {
      if (!vm.external()) {
        vm(vm);
      }
    }
    hcl.close("},");
    associations.forEach(block -> hcl.line("length(" + block + "),"));
    hcl.close("][0]").close("}");
    hcl.gap()
        .open("output \"vms\" {")
        .attribute("description", "\"The VMs to create, for for_each. The primary NIC is first.\"")
        .attribute("value", "local.topology_vms")
        .close("}");
  }

  private void vm(Vm vm) {
    Optional<Ref<Nic>> primary = vm.primaryNic();
    String nicIds =
        vm.nics().stream()
            .sorted(comparing(nic -> !primary.equals(Optional.of(nic))))
            .map(nic -> ids.idOf("nic", nic))
            .collect(joining(", ", "[", "]"));
    hcl.open(Hcl.quote(GeneratedAddresses.key(vm.id())) + " = {")
        .attribute("name", Hcl.quote(vm.name()))
        .attribute("resource_group_name", orNull(vm.id().resourceGroup()))
        .attribute("location", orNull(vm.region()))
        .attribute("zone", orNull(vm.zone()))
        .attribute("availability_set", orNull(vm.availabilitySet()))
        .attribute("size", orNull(vm.size()))
        .attribute("operating_system", orNull(vm.operatingSystem()))
        .attribute("computer_name", orNull(vm.computerName()))
        .attribute("tags", Arguments.literal(vm.tags()))
        .attribute("network_interface_ids", nicIds)
        .close("}");
  }

  private static String orNull(Optional<?> value) {
    return value.map(Arguments::literal).orElse("null");
  }

  private void idsOutput() {
    hcl.gap().open("output \"ids\" {");
    hcl.attribute("description", "\"The ID of each resource, by block and key.\"")
        .open("value = {");
    for (TerraformAddress block : types.keySet()) {
      hcl.attribute(Hcl.quote(block.toString()), IdMaps.idsOf(block.toString()));
    }
    hcl.close("}").close("}");
  }
}
