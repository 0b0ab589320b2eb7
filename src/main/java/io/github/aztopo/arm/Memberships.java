package io.github.aztopo.arm;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.plumbing.ModelAccess.model;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.value.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The associations that one body lists. Azure keeps each on its NIC, and a copy on its target. */
final class Memberships {
  static final ImmutableMap<String, ResourceType<? extends AssociationTarget>> ON_A_NIC =
      ImmutableMap.of(
          "loadBalancerBackendAddressPools",
          POOL,
          "loadBalancerInboundNatRules",
          NAT_RULE,
          "applicationGatewayBackendAddressPools",
          APP_GATEWAY_POOL,
          "applicationSecurityGroups",
          APPLICATION_SECURITY_GROUP);

  final List<Association> associations = new ArrayList<>();
  final List<InstanceLink> instances = new ArrayList<>();
  final List<Unplaced> unplaced = new ArrayList<>();

  private Memberships() {}

  static Memberships in(Fields body) {
    Memberships found = new Memberships();
    Ref<?> id = body.owner();
    if (id.type() == NIC) {
      found.addTargets(body.apart());
    } else if (body.dialect().isRequest()) {
      return found; // Azure ignores the copies in a request.
    } else if (id.type() == POOL) {
      found.addBackends(id.as(POOL), body, body.objects("backendIPConfigurations"));
      for (Fields entry : body.objects(LoadBalancerBodies.ADDRESSES)) {
        found.addBackends(id.as(POOL), body, entry.objects(LoadBalancerBodies.NIC_MEMBER));
      }
    } else if (id.type() == APPLICATION_GATEWAY) {
      for (Fields pool : body.objects(AppGatewayBodies.POOLS)) {
        Ref<AppGatewayPool> target =
            id.child(APP_GATEWAY_POOL, body.dialect().nameOf(pool).orElseThrow());
        found.addBackends(target, pool, pool.objects("backendIPConfigurations"));
      }
    } else if (id.type() == NAT_RULE) {
      found.addBackends(id.as(NAT_RULE), body, body.objects("backendIPConfiguration"));
    }
    return found;
  }

  private void addTargets(Fields nic) {
    for (Fields configuration : nic.objects("ipConfigurations")) {
      nic.dialect()
          .nameOf(configuration)
          .map(name -> nic.owner().child(IP_CONFIGURATION, name))
          .ifPresent(
              member ->
                  ON_A_NIC.forEach((path, type) -> addTargets(member, configuration, path, type)));
    }
    if (nic.metUnknown()) {
      unplaced.add(Bodies.unplaced(Optional.empty(), nic, "ipConfigurations"));
    }
  }

  private void addTargets(
      Ref<IpConfiguration> member,
      Fields configuration,
      String path,
      ResourceType<? extends AssociationTarget> type) {
    for (Fields target : configuration.objects(path)) {
      target
          .required("id", id -> target.uncertainLink(id, type))
          .map(id -> Association.of(member, id).withOrigin(target.origin()))
          // The provider compares the target's ID with the NIC's spelling of it, letter case
          // included.
          .map(
              it ->
                  target.dialect().isRequest()
                      ? it
                      : model().withAzureId(it, memberId(member, type) + "|" + Bodies.idOf(target)))
          .ifPresent(associations::add);
    }
  }

  private static String memberId(Ref<IpConfiguration> member, ResourceType<?> target) {
    return (target == APPLICATION_SECURITY_GROUP ? member.root() : member).text();
  }

  private void addBackends(
      Ref<? extends AssociationTarget> id, Fields target, List<Fields> backends) {
    for (Fields backend : Iterables.filter(backends, it -> it.has("id"))) {
      String backendId = Bodies.idOf(backend);
      if (target.dialect().ids().tryParse(backendId).isPresent()) {
        associations.add(
            model()
                .withAzureId(
                    Association.of(backend.link("id", IP_CONFIGURATION).orElseThrow(), id)
                        .withOrigin(backend.origin()),
                    backendId + "|" + target.name("id").or(id::azureId).orElseThrow()));
      } else if (InstanceLink.isInstance(backendId)) {
        instances.add(InstanceLink.of(backend, id));
      } else {
        ArmDialect.of(target)
            .warnings()
            .accept(
                target.origin()
                    + ": The "
                    + id.type()
                    + " "
                    + id
                    + " has backends of the type "
                    + Bodies.typeOf(backendId)
                    + ", which is not modelled. They are left out.");
      }
    }
  }
}
