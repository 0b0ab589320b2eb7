package io.github.aztopo.reach;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.reach.engine.Network;
import io.github.aztopo.reach.engine.Place;
import io.github.aztopo.reach.engine.Places;
import io.github.aztopo.text.Names;
import java.util.Collection;
import java.util.function.Function;

/** One end of a question: the internet, some addresses, or resources of the topology. */
public final class End {
  static {
    Places.foundBy((end, network) -> end.place.apply(network));
  }

  private final String description;
  private final Function<Network, Place> place;

  private End(String description, Function<Network, Place> place) {
    this.description = description;
    this.place = place;
  }

  /** Every public IPv4 and IPv6 address outside the topology's networks. */
  public static End internet() {
    return new End("the internet", network -> network.places().internet());
  }

  /** The internet, every machine, and a new machine in each subnet. */
  public static End anywhere() {
    return new End("anywhere", network -> network.places().anywhere());
  }

  /** Whatever has, or would have, these addresses. */
  public static End addresses(Cidr prefix) {
    return new End(prefix.toString(), network -> network.places().at(prefix));
  }

  /**
   * A VM, NIC, IP configuration, scale set, subnet, network, application security group, public IP,
   * load balancer, application gateway or Traffic Manager profile; or one frontend, rule or
   * listener. A subnet stands for its machines or, if it has none, for one put there.
   */
  public static End of(Ref<?> resource) {
    return new End(resource.shortPath(), network -> network.places().of(resource));
  }

  /** Any of these resources. */
  public static End of(Collection<? extends Ref<?>> resources) {
    ImmutableList<Ref<?>> all = ImmutableList.copyOf(resources);
    return new End(
        Names.list(Lists.transform(all, Ref::shortPath)), network -> network.places().of(all));
  }

  /**
   * {@code internet}, an address, a prefix, or the name or ID of a resource. Where types share a
   * name, put the type first: {@code vm:web}, {@code subnet:main/web}.
   */
  public static End parse(String text) {
    if (Names.fold(text).equals("internet")) {
      return internet();
    }
    return IpAddress.tryParse(Splitter.on('/').split(text).iterator().next()).isPresent()
        ? addresses(Cidr.parse(text))
        : new End(text, network -> network.places().of(EndNames.resolve(network.topology(), text)));
  }

  @Override
  public String toString() {
    return description;
  }
}
