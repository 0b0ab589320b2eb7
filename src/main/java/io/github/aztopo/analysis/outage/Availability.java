package io.github.aztopo.analysis.outage;

/**
 * How surely something serves, from worst to best. The order makes "all of" the lowest level and
 * "any of" the highest.
 */
enum Availability {
  DOWN,
  /** Azure was left to choose its zone, so no further input could promise that it survives. */
  AT_RISK,
  /** The failure may have hit something that the input does not place. */
  UNKNOWN,
  /** It rests on something outside the input, which the failure has not touched. */
  PRESUMED,
  UP;

  /** Doubt stays doubt. */
  Availability negate() {
    return this == UP ? DOWN : this == DOWN ? UP : this;
  }
}
