package io.github.aztopo.terraform.generate;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.Iterables;
import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayProbe;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.Vm;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Listener;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * What of a topology a configuration declares, what it leaves out, and what prevents writing it.
 */
public final class Writability {
  public final List<Resource> resources = new ArrayList<>();
  public final List<String> notes = new ArrayList<>();
  public final List<String> problems = new ArrayList<>();

  private final Topology topology;

  public Writability(Topology topology) {
    this.topology = topology;
    List<Ref<?>> madeByAzure = new ArrayList<>();
    for (Resource resource : topology.resources()) {
      if (resource.external() || staysTheUsers(resource)) {
        continue;
      }
      if (resource instanceof NatRule rule && isMadeByAzure(rule)) {
        madeByAzure.add(rule.id());
        continue;
      }
      check(resource);
      if (Azurerm.typeOf(resource).isPresent()) {
        resources.add(resource);
      }
    }
    for (Association association : topology.associations()) {
      checkLinks(
          "The association " + association,
          List.of(association.ipConfiguration(), association.target()));
    }
    topology.unplaced().forEach(unplaced -> problems.add(unplaced.toString()));
    checkSubscriptions();
    noteOmissions(madeByAzure);
    noteTraps();
  }

  private boolean staysTheUsers(Resource resource) {
    if (resource.id().root().type() == APPLICATION_GATEWAY) {
      return topology.find(resource.id().root()).flatMap(Azurerm::typeOf).isEmpty();
    }
    return resource instanceof ScaleSet || resource instanceof NetworkService;
  }

  private boolean isMadeByAzure(NatRule rule) {
    return Listener.rangeOf(rule, topology::find).isPresent();
  }

  private void check(Resource resource) {
    String subject = "The " + resource.id().type() + " " + resource.id();
    checkLinks(subject, resource.references());
    Set<String> unknown = new TreeSet<>(resource.unknownAttributes());
    unknown.removeIf(attribute -> isNotWritten(resource, attribute));
    if ((resource instanceof LoadBalancer lb && lb.sku() == Sku.UNKNOWN)
        || (resource instanceof PublicIp ip && ip.sku() == Sku.UNKNOWN)) {
      unknown.add("sku");
    }
    if (resource.region().isEmpty()
        && resource.id().type().isLocated()
        && !(resource instanceof Vm)) {
      unknown.add("region");
    }
    if (!unknown.isEmpty()) {
      problems.add(
          subject
              + " cannot be written: the input does not tell its "
              + Names.list(unknown)
              + ". Give that in a topology document, or read an input that tells it.");
    }
    if (resource instanceof Endpoint endpoint) {
      checkEndpoint(subject, endpoint);
    } else if (resource instanceof Frontend frontend && chainsToItsOwnBlock(frontend)) {
      problems.add(
          subject + " can be chained only from a Standard load balancer to a Gateway one.");
    } else if (resource instanceof NatGateway gateway && gateway.network().isPresent()) {
      problems.add(
          subject + " cannot be written: azurerm attaches one only to subnets. Name it on each.");
    } else if (resource instanceof AppGatewayProbe probe
        && probe.timeoutSeconds() > probe.intervalSeconds()) {
      problems.add(
          subject
              + " cannot be written: azurerm takes no timeout longer than the interval. Shorten it.");
    } else if (resource instanceof ApplicationGateway gateway && gateway.subnet().isEmpty()) {
      problems.add(subject + " cannot be written: it has no subnet. Give it one.");
    }
  }

  /** Whether the configuration leaves it out, or Azure fills it in where it does. */
  private static boolean isNotWritten(Resource resource, String attribute) {
    if (resource instanceof Vm) {
      return !attribute.equals("zone") && !attribute.equals("primaryNicIndex");
    }
    return switch (attribute) {
      case "address" -> resource instanceof PublicIp;
      case "prefix" -> resource instanceof PublicIpPrefix;
      case "priority", "location" -> resource instanceof Endpoint;
      case "privateAddress" ->
          (resource instanceof AppGatewayFrontend its && its.allocation() != Allocation.STATIC)
              || (resource instanceof Frontend frontend
                  && frontend.allocation() != Allocation.STATIC)
              || (resource instanceof IpConfiguration own && own.allocation() != Allocation.STATIC);
      default -> false;
    };
  }

  private void checkLinks(String subject, List<Ref<?>> links) {
    for (Ref<?> link : links) {
      if (topology.status(link) == RefStatus.UNKNOWN) {
        problems.add(
            subject
                + " cannot be written: its "
                + link.type()
                + " is unknown until apply. Read the state or the Terraform directory instead.");
      } else if (topology.status(link) == RefStatus.DANGLING) {
        problems.add(subject + " cannot be written: there is no " + link.type() + " " + link + ".");
      }
    }
  }

  private void checkEndpoint(String subject, Endpoint endpoint) {
    if (endpoint.alwaysServe() && endpoint.endpointType() == EndpointType.NESTED) {
      problems.add(subject + " cannot be written: a nested endpoint cannot always serve.");
    }
    if (endpoint.clientRanges().stream().anyMatch(r -> r.first().version() == IpVersion.IPV6)) {
      problems.add(subject + " cannot be written: azurerm takes only IPv4 client ranges.");
    }
  }

  private boolean chainsToItsOwnBlock(Frontend frontend) {
    Optional<TerraformAddress> gateway =
        frontend.gatewayFrontend().flatMap(target -> blockOf(target.parent(LOAD_BALANCER)));
    return gateway.isPresent() && gateway.equals(blockOf(frontend.loadBalancer()));
  }

  private Optional<TerraformAddress> blockOf(Ref<LoadBalancer> id) {
    return topology.find(id).flatMap(GeneratedAddresses.IN_ROOT::of).map(TerraformAddress::block);
  }

  private void checkSubscriptions() {
    Set<String> stated = new TreeSet<>();
    Set<String> keys = new HashSet<>();
    boolean keysClash = false;
    for (Resource resource : Iterables.concat(resources, topology.all(VM))) {
      if (!resource.external()) {
        resource.id().subscription().ifPresent(stated::add);
        keysClash |= !keys.add(resource.id().type() + GeneratedAddresses.key(resource.id()));
      }
    }
    if (stated.size() > 1 || keysClash) {
      problems.add(
          "One configuration creates resources in one subscription, but these are in several ("
              + Names.list(stated)
              + "). Convert each subscription on its own.");
    } else {
      stated.stream()
          .filter(one -> !Holes.in(one))
          .forEach(one -> notes.add("Configure the provider for the subscription " + one + "."));
    }
  }

  private void noteOmissions(List<Ref<?>> madeByAzure) {
    note(
        "Not written, as VMs stay your own (the output \"vms\" has their NICs)",
        ids(VM, vm -> true));
    note(
        "Not written, as scale sets and their pool memberships stay your own",
        ids(SCALE_SET, set -> true));
    note(
        "Drained members are written as serving, as azurerm has no administrative state",
        ids(
            POOL,
            pool ->
                !pool.drainedMembers().isEmpty()
                    || topology.children(pool.id(), POOL_ADDRESS).stream()
                        .anyMatch(PoolAddress::drained)));
    note(
        "Not written, as aztopo knows only their subnets and addresses",
        NetworkService.types().stream().flatMap(type -> ids(type, it -> true).stream()).toList());
    note(
        "Not written, as aztopo keeps no certificates and no firewall settings",
        ids(APPLICATION_GATEWAY, this::staysTheUsers));
    note("Not written, as Azure makes these NAT rules from a NAT pool", madeByAzure);
    note("Not written, as aztopo does not model them", topology.skipped().elementSet());
  }

  private void noteTraps() {
    note(
        "azurerm replaces a gateway's listeners, rules and settings whole. Before importing one, see in"
            + " the plan that no rewrite, draining or other setting of theirs is lost",
        ids(APPLICATION_GATEWAY, gateway -> !staysTheUsers(gateway)));
    note(
        "azurerm compares frontends by position. Add new ones last: removing any but the last"
            + " rewrites those after it in place",
        ids(LOAD_BALANCER, lb -> lb.frontends().size() > 1));
    note(
        "Azure no longer creates Basic public IPs, so only existing ones will plan",
        ids(PUBLIC_IP, ip -> ip.sku() == Sku.BASIC));
    note(
        "Azure no longer creates v1 application gateways, so only existing ones will plan",
        ids(APPLICATION_GATEWAY, gateway -> !staysTheUsers(gateway) && !gateway.sku().isV2()));
    note(
        "Endpoints without a priority get one in the order of creation, which varies",
        ids(PROFILE, this::leavesPrioritiesOpen));
  }

  private boolean leavesPrioritiesOpen(TrafficManagerProfile profile) {
    List<Endpoint> endpoints = topology.children(profile.id(), ENDPOINT);
    return profile.routingMethod() == RoutingMethod.PRIORITY
        && endpoints.size() > 1
        && endpoints.stream().anyMatch(endpoint -> endpoint.priority().isEmpty());
  }

  private <T extends Resource> List<String> ids(ResourceType<T> type, Predicate<T> which) {
    return topology.all(type).stream()
        .filter(resource -> !resource.external() && which.test(resource))
        .map(resource -> topology.displayName(resource.id()))
        .toList();
  }

  private void note(String sentence, Collection<?> subjects) {
    if (!subjects.isEmpty()) {
      notes.add(sentence + ": " + Names.list(subjects) + ".");
    }
  }
}
