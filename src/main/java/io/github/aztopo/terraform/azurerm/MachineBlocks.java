package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.terraform.azurerm.Block.blocks;
import static io.github.aztopo.terraform.azurerm.Block.resource;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.OperatingSystem;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Fields;
import java.util.List;
import java.util.Optional;

/** VMs and scale sets, of the current resource types and the older ones. None is ever written. */
final class MachineBlocks {
  private static final String NICS = "network_interface_ids";
  private static final String PRIMARY_NIC = "primary_network_interface_id";

  static final ImmutableList<Block<?>> ALL =
      ImmutableList.of(
          currentVm("azurerm_linux_virtual_machine", OperatingSystem.LINUX),
          currentVm("azurerm_windows_virtual_machine", OperatingSystem.WINDOWS),
          olderVm(),
          scaleSet("azurerm_linux_virtual_machine_scale_set", "instances", "network_interface"),
          scaleSet("azurerm_windows_virtual_machine_scale_set", "instances", "network_interface"),
          scaleSet(
              "azurerm_orchestrated_virtual_machine_scale_set", "instances", "network_interface"),
          scaleSet("azurerm_virtual_machine_scale_set", "sku.capacity", "network_profile"));

  private MachineBlocks() {}

  private static Block<Vm> vm(String type) {
    return resource(type, VM)
        .declaring(vm -> false)
        .located()
        .bind(NICS, Vm.NICS)
        .required()
        .bind("availability_set_id", Vm.AVAILABILITY_SET)
        .readBy(fields -> fields.lastName("availability_set_id"))
        .unknownIfUnwritten("availability_set_id")
        .absent(Vm.STOPPED);
  }

  /** The first NIC is the primary one. */
  private static Block<Vm> currentVm(String type, OperatingSystem system) {
    return vm(type)
        .derive(Vm.OPERATING_SYSTEM, fields -> Optional.of(system))
        .bind("zone", Vm.ZONE)
        .bind("size", Vm.SIZE)
        .required()
        .bind("computer_name", Vm.COMPUTER_NAME)
        .readBy(MachineBlocks::computerName, "os_managed_disk_id")
        .unknownIfUnwritten("computer_name", "os_managed_disk_id")
        .absent(Vm.PRIMARY_NIC_INDEX);
  }

  private static Optional<String> computerName(Fields vm) {
    boolean namedAfterVm = !vm.has("computer_name") && !vm.has("os_managed_disk_id");
    return namedAfterVm ? Optional.of(vm.owner().name()) : vm.name("computer_name");
  }

  private static Block<Vm> olderVm() {
    return vm("azurerm_virtual_machine")
        .derive(
            Vm.OPERATING_SYSTEM,
            MachineBlocks::operatingSystem,
            "os_profile_linux_config",
            "os_profile_windows_config")
        .bind("zones", Vm.ZONE)
        .readBy(fields -> fields.texts("zones").stream().findFirst())
        .bind("vm_size", Vm.SIZE)
        .required()
        .bind("os_profile.computer_name", Vm.COMPUTER_NAME)
        .keepsHoles()
        .bind(PRIMARY_NIC, Vm.PRIMARY_NIC_INDEX)
        .readBy(MachineBlocks::primaryNicIndex);
  }

  private static Optional<OperatingSystem> operatingSystem(Fields vm) {
    for (OperatingSystem system : OperatingSystem.values()) {
      String block = "os_profile_" + Names.fold(system.name()) + "_config";
      if (vm.has(block) && !vm.isUnknown(block)) {
        return Optional.of(system);
      }
    }
    return vm.unknown();
  }

  private static Optional<Integer> primaryNicIndex(Fields vm) {
    List<Ref<Nic>> nics = vm.links(NICS, NIC);
    return nics.size() < 2
        ? Optional.empty()
        : Optional.of(
            vm.uncertainLink(PRIMARY_NIC, NIC).map(nics::indexOf).orElse(Vm.NO_PRIMARY_NIC));
  }

  private static Block<ScaleSet> scaleSet(String type, String instances, String nics) {
    Block<ScaleSetIpConfiguration> template = template();
    return resource(type, SCALE_SET)
        .declaring(set -> false)
        .located()
        .bind("zones", Resource.ZONES)
        .derive(ScaleSet.FLEXIBLE, fields -> Optional.of(type.contains("orchestrated")))
        .bind(instances, ScaleSet.INSTANCES)
        .bind(nics + ".ip_configuration", ScaleSet.IP_CONFIGURATIONS, template)
        .readAllBy(
            fields ->
                fields.objects(nics).stream()
                    .flatMap(nic -> nic.each("ip_configuration", template::readValue).stream())
                    .toList(),
            nics + ".name",
            nics + "." + NetworkBlocks.SECURITY_GROUP_ID);
  }

  private static Optional<Boolean> primary(Fields template) {
    boolean alone = template.enclosing().objects("ip_configuration").size() == 1;
    return alone ? Optional.of(true) : template.flag("primary");
  }

  private static Block<ScaleSetIpConfiguration> template() {
    return blocks(ScaleSet.IP_CONFIGURATIONS)
        .derive(ScaleSetIpConfiguration.NIC, fields -> fields.dialect().nameOf(fields.enclosing()))
        .bind("name", ScaleSetIpConfiguration.NAME)
        .keepsHoles()
        .bind("primary", ScaleSetIpConfiguration.PRIMARY)
        .readBy(MachineBlocks::primary)
        .bind("version", ScaleSetIpConfiguration.VERSION)
        .bind("subnet_id", ScaleSetIpConfiguration.SUBNET)
        .bind("load_balancer_backend_address_pool_ids", ScaleSetIpConfiguration.POOLS)
        .bind("load_balancer_inbound_nat_rules_ids", ScaleSetIpConfiguration.NAT_POOLS)
        .bind(
            "application_gateway_backend_address_pool_ids",
            ScaleSetIpConfiguration.APP_GATEWAY_POOLS)
        .bind("application_security_group_ids", ScaleSetIpConfiguration.APPLICATION_SECURITY_GROUPS)
        .derive(
            ScaleSetIpConfiguration.SECURITY_GROUP,
            fields -> fields.enclosing().link(NetworkBlocks.SECURITY_GROUP_ID, SECURITY_GROUP))
        .derive(
            ScaleSetIpConfiguration.PUBLIC_IP_PER_INSTANCE,
            fields ->
                Optional.of(
                    fields.has("public_ip_address")
                        || fields.has("public_ip_address_configuration")),
            "public_ip_address",
            "public_ip_address_configuration");
  }
}
