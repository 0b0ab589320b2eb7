package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.github.aztopo.model.OperatingSystem;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.text.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The length and characters of names. */
final class NameRules extends Chapter {
  private static final NameSyntax STANDARD = NameSyntax.standard(1, 80);
  private static final NameSyntax SHORT = NameSyntax.standard(1, 64);
  private static final NameSyntax LINUX_HOST = new NameSyntax(1, 64, ".-", "");
  private static final NameSyntax WINDOWS_HOST = new NameSyntax(1, 15, "-", "");
  private static final NameSyntax LABEL = new NameSyntax(3, 63, "-", "");
  private static final NameSyntax GROUP = new NameSyntax(1, 90, "_-.()", "");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

  private final AzureRule resourceName =
      error(
          "name-valid",
          Scope.of(ResourceType.values().toArray(ResourceType<?>[]::new)),
          "A name has 1 to 80 letters, digits, underscores, dots and hyphens, starts with a letter or a digit, and does not end with a dot or a hyphen. A network has 2 to 64, a VM 1 to 64, and a profile 1 to 63 with no underscore. It is a warning for a VM's characters, and for frontends, pools, probes, outbound rules, IP configurations and the parts of an application gateway.",
          "Rename it.");
  private final AzureRule groupName =
      error(
          "resource-group-name-valid",
          Scope.ofResources(),
          "A resource group's name has 1 to 90 letters of any script, digits, underscores, hyphens, dots and parentheses, and does not end with a dot.",
          "Rename the resource group.");
  private final AzureRule hostName =
      error(
          "host-name-valid",
          Scope.of(VM),
          "A host name has at most 15 characters on Windows and 64 on Linux. Characters that the azurerm provider refuses are a warning.",
          "Set a computer name of letters, digits and inner hyphens. Without one, Terraform uses the VM's name.");
  private final AzureRule dnsLabel =
      error(
          "pip-dns-label-valid",
          Sources.azurerm("public_ip"),
          Scope.of(PUBLIC_IP),
          "A DNS label has 3 to 63 lower-case letters, digits and hyphens, starts with a letter and does not end with a hyphen.",
          "Choose another label.");

  NameRules() {
    super("Names", Sources.NAMES);
  }

  @Override
  void inspect(Inspection in) {
    checkNames(in, NETWORK, NameSyntax.standard(2, 64), Severity.ERROR);
    checkNames(in, PROFILE, new NameSyntax(1, 63, ".-", ""), Severity.ERROR);
    for (ResourceType<?> type : ResourceType.values()) {
      // Microsoft publishes no syntax for the parts of a NIC or a gateway, nor for these.
      boolean unpublished = type.isInline() || List.of(POOL, PROBE, OUTBOUND_RULE).contains(type);
      if (!List.of(NETWORK, PROFILE, VM, ENDPOINT, NAT_POOL, POOL_ADDRESS, SCALE_SET)
          .contains(type)) {
        checkNames(in, type, STANDARD, unpublished ? Severity.WARNING : Severity.ERROR);
      }
    }

    Set<String> availabilitySets = new HashSet<>();
    for (Vm vm : in.own(VM)) {
      checkMachineName(in.check(resourceName, vm), "name", vm.name(), SHORT, true);
      checkHostName(in.check(hostName, vm), vm);
      String set = vm.availabilitySet().orElse(null);
      String fault =
          set != null
                  && availabilitySets.add(set)
                  && in.check(resourceName, vm).requireText("name", set)
              ? STANDARD.fault(set)
              : null;
      if (fault != null) {
        in.check(resourceName, vm)
            .fail("The name of its availability set \"%s\" %s.", requireNonNull(set), fault);
      }
    }
    for (PublicIp ip : in.own(PUBLIC_IP)) {
      checkLabel(in.check(dnsLabel, ip), ip);
    }
    checkGroups(in);
  }

  private void checkNames(
      Inspection in, ResourceType<?> type, NameSyntax syntax, Severity severity) {
    for (Resource resource : in.own(type)) {
      String fault = syntax.fault(resource.name());
      if (fault != null && in.check(resourceName, resource).requireText("name", resource.name())) {
        in.check(resourceName, resource)
            .report(severity, "The name \"%s\" %s.", resource.name(), fault);
      }
    }
  }

  /** Azure documents only the length, so the characters, which azurerm limits, are a warning. */
  private static void checkMachineName(
      Check check, String what, String name, NameSyntax syntax, boolean needsLetter) {
    String fault = syntax.fault(name);
    if (fault == null && needsLetter && DIGIT.matchesAllOf(name)) {
      fault = "is all digits";
    }
    if (check.requireText(what, name) && fault != null) {
      Severity severity = syntax.lengthFault(name) != null ? Severity.ERROR : Severity.WARNING;
      check.report(severity, "The %s \"%s\" %s.", what, name, fault);
    }
  }

  private static void checkHostName(Check check, Vm vm) {
    String name = check.valueOrSkip(vm, Vm.COMPUTER_NAME);
    if (name != null) {
      boolean windows = check.valueOrSkip(vm, Vm.OPERATING_SYSTEM) == OperatingSystem.WINDOWS;
      checkMachineName(check, "host name", name, windows ? WINDOWS_HOST : LINUX_HOST, windows);
    }
  }

  private static void checkLabel(Check check, PublicIp ip) {
    String label = check.valueOrSkip(ip, PublicIp.DNS_LABEL);
    if (label == null || !check.requireText("DNS label", label)) {
      return;
    }
    String fault = LABEL.fault(label);
    if (fault == null && DIGIT.matches(label.charAt(0))) {
      fault = "starts with a digit";
    } else if (fault == null && !label.equals(Names.fold(label))) {
      fault = "holds a capital letter";
    }
    if (fault != null) {
      check.refusedAs("InvalidDomainNameLabel").fail("The DNS label \"%s\" %s.", label, fault);
    }
  }

  /**
   * A finding needs a resource, and resource groups are not modelled. Each bad group name is
   * therefore reported once, on the first resource in the group.
   */
  private void checkGroups(Inspection in) {
    Set<String> groups = new HashSet<>();
    for (ResourceType<?> type : groupName.scope().types()) {
      for (Resource resource : in.own(type)) {
        String group = resource.id().resourceGroup().orElseThrow();
        String fault =
            groups.add(group) && in.check(groupName, resource).requireText("resource group", group)
                ? groupFault(group)
                : null;
        if (fault != null) {
          in.check(groupName, resource)
              .fail("The name of its resource group \"%s\" %s.", group, fault);
        }
      }
    }
  }

  private static @Nullable String groupFault(String name) {
    for (int i = 0; i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      int c = name.codePointAt(i);
      if (!Character.isLetterOrDigit(c) && GROUP.inside().indexOf(c) < 0) {
        return "holds \"" + Character.toString(c) + "\"";
      }
    }
    return name.endsWith(".") ? "ends with \".\"" : GROUP.lengthFault(name);
  }
}
