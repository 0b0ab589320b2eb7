package io.github.aztopo.reach;

import com.google.common.collect.ImmutableList;

/** Whether traffic flows, and why. Its {@code toString} is the verdict with one path. */
public interface Answer {
  /** Allowed if any packet certainly gets through, blocked if none can, and otherwise unknown. */
  Reachability verdict();

  /** The ports on which some packet certainly gets through. */
  PortSet allowed();

  /** The other ports on which one may. */
  PortSet unknown();

  /** Every way that was tried: the allowed first, then the unknown, then the blocked. */
  ImmutableList<TrafficPath> paths();

  /** The first of the {@link #paths}, which has the verdict. The others are not worked out. */
  TrafficPath firstPath();
}
