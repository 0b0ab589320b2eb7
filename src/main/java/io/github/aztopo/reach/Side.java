package io.github.aztopo.reach;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Ref;

/** Who is at one end of a path or a flow. Its {@code toString} names them briefly. */
public interface Side {
  /**
   * The VMs, scale sets and NICs without a VM. A frontend, a gateway or a subnet stands here where
   * it is the end itself. Empty for addresses outside the topology.
   */
  ImmutableList<Ref<?>> machines();

  /** Their display names. */
  ImmutableList<String> names();

  /** The addresses. For a machine whose address is not known, those that it could get. */
  ImmutableList<Cidr> addresses();

  /**
   * Whether it is the internet at large: more than half of the public IPv4 or IPv6 addresses, so
   * that a few excepted ranges make no difference.
   */
  boolean isWholeInternet();
}
