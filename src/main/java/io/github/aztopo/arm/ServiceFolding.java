package io.github.aztopo.arm;

import static io.github.aztopo.model.ResourceType.PRIVATE_ENDPOINT;
import static io.github.aztopo.model.ResourceType.PRIVATE_LINK_SERVICE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedSet;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.value.Fields;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Folds into a private endpoint or a private link service the NICs that Azure makes for it. They
 * hold its addresses, and are no one's to declare.
 */
final class ServiceFolding {
  private final Map<Ref<?>, Ref<?>> servicesByNic = new LinkedHashMap<>();

  void addNic(Ref<?> nic, Fields body) {
    body.link("privateEndpoint", PRIVATE_ENDPOINT)
        .or(() -> body.link("privateLinkService", PRIVATE_LINK_SERVICE))
        .ifPresent(service -> servicesByNic.put(nic, service));
  }

  /** Moves the addresses of each such NIC to its service, if that is among the definitions. */
  void fold(Map<Ref<?>, Definition> definitions) {
    servicesByNic.forEach(
        (nic, id) -> {
          Definition service = definitions.get(id);
          if (service != null
              && service.resource() instanceof NetworkService before
              && requireNonNull(definitions.remove(nic)).resource() instanceof Nic made) {
            Set<IpAddress> addresses = new TreeSet<>(before.privateAddresses());
            made.ipConfigurations().forEach(it -> it.privateAddress().ifPresent(addresses::add));
            definitions.put(
                id,
                Definition.of(
                    NetworkService.PRIVATE_ADDRESSES.with(
                        before, ImmutableSortedSet.copyOf(addresses))));
          }
        });
  }
}
