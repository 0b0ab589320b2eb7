package io.github.aztopo.arm;

import static io.github.aztopo.arm.Body.body;
import static io.github.aztopo.arm.Body.objects;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Vm;
import io.github.aztopo.value.Fields;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** VMs and scale sets. Of an OS profile it takes the host name and nothing else. */
final class ComputeBodies {
  private static final Pattern STOPPED =
      Pattern.compile("(?i)(PowerState/|VM )(stopp|deallocat)(ed|ing)");
  private static final String VM_NICS = "networkProfile.networkInterfaces";
  private static final String SET_NICS =
      "virtualMachineProfile.networkProfile.networkInterfaceConfigurations";
  private static final String CONFIGURATIONS = "ipConfigurations";

  static final ImmutableList<Body<?>> ALL = ImmutableList.of(vm(), scaleSet());

  private ComputeBodies() {}

  private static Body<Vm> vm() {
    return body(VM)
        .alone("networkProfile")
        .bind(VM_NICS, Vm.NICS)
        .derive(Vm.PRIMARY_NIC_INDEX, ComputeBodies::primaryIndex, VM_NICS + ".primary")
        .bind("zones", Vm.ZONE)
        .readBy(fields -> fields.texts("zones").stream().findFirst())
        .bind("availabilitySet.id", Vm.AVAILABILITY_SET)
        .readBy(fields -> fields.lastName("availabilitySet.id"))
        .bind("hardwareProfile.vmSize", Vm.SIZE)
        .bind("storageProfile.osDisk.osType", Vm.OPERATING_SYSTEM)
        .derive(Vm.STOPPED, ComputeBodies::isStopped)
        .bind("osProfile.computerName", Vm.COMPUTER_NAME)
        .keepsHoles();
  }

  /** Resource Graph, an instance view and {@code az vm list -d} each tell it in their own place. */
  private static Optional<Boolean> isStopped(Fields vm) {
    if (vm.dialect().isRequest()) {
      return Optional.empty();
    }
    List<String> states = vm.each("instanceView.statuses", status -> status.text("code"));
    vm.text("extended.instanceView.powerState.code").ifPresent(states::add);
    vm.text("powerState").ifPresent(states::add);
    return Optional.of(states.stream().anyMatch(STOPPED.asMatchPredicate()));
  }

  private static Optional<Integer> primaryIndex(Fields vm) {
    List<Boolean> marked = vm.each(VM_NICS, nic -> Optional.of(nic.flag("primary").orElse(false)));
    if (marked.size() < 2) {
      return Optional.empty();
    }
    int first = marked.indexOf(true);
    return Optional.of(first >= 0 && first == marked.lastIndexOf(true) ? first : Vm.NO_PRIMARY_NIC);
  }

  private static Body<ScaleSet> scaleSet() {
    Body<ScaleSetIpConfiguration> template =
        objects(ScaleSet.IP_CONFIGURATIONS)
            .derive(ScaleSetIpConfiguration.NIC, fields -> nameOf(fields.enclosing()))
            .bind("name", ScaleSetIpConfiguration.NAME)
            .keepsHoles()
            .bind("primary", ScaleSetIpConfiguration.PRIMARY)
            .readBy(ComputeBodies::isPrimary)
            .bind("privateIPAddressVersion", ScaleSetIpConfiguration.VERSION)
            .bind("subnet", ScaleSetIpConfiguration.SUBNET)
            .bind("loadBalancerBackendAddressPools", ScaleSetIpConfiguration.POOLS)
            .bind("loadBalancerInboundNatPools", ScaleSetIpConfiguration.NAT_POOLS)
            .bind(
                "applicationGatewayBackendAddressPools", ScaleSetIpConfiguration.APP_GATEWAY_POOLS)
            .bind("applicationSecurityGroups", ScaleSetIpConfiguration.APPLICATION_SECURITY_GROUPS)
            .derive(
                ScaleSetIpConfiguration.SECURITY_GROUP,
                fields -> fields.enclosing().link("networkSecurityGroup", SECURITY_GROUP),
                "networkSecurityGroup")
            .derive(
                ScaleSetIpConfiguration.PUBLIC_IP_PER_INSTANCE,
                ComputeBodies::hasPublicIps,
                "publicIPAddressConfiguration");
    return body(SCALE_SET)
        .alone("virtualMachineProfile", "orchestrationMode")
        .bind("zones", Resource.ZONES)
        .bind("orchestrationMode", ScaleSet.FLEXIBLE)
        .readBy(fields -> fields.text("orchestrationMode").map("Flexible"::equalsIgnoreCase))
        .bind("sku.capacity", ScaleSet.INSTANCES)
        .bind(SET_NICS, ScaleSet.IP_CONFIGURATIONS, template)
        .readAllBy(
            fields ->
                fields.objects(SET_NICS).stream()
                    .flatMap(nic -> nic.each(CONFIGURATIONS, template::readValue).stream())
                    .toList(),
            SET_NICS + "." + CONFIGURATIONS);
  }

  private static Optional<String> nameOf(Fields nic) {
    return nic.required("name", nic::name);
  }

  private static Optional<Boolean> isPrimary(Fields template) {
    boolean alone = template.enclosing().objects(CONFIGURATIONS).size() == 1;
    return alone ? Optional.of(true) : template.flag("primary");
  }

  private static Optional<Boolean> hasPublicIps(Fields template) {
    return Optional.of(!template.objects("publicIPAddressConfiguration").isEmpty());
  }
}
