package io.github.aztopo.reach;

/**
 * Connections that one side can open to another.
 *
 * @param verdict allowed, or unknown
 */
public record Flow(Side from, Side to, PortSet ports, Reachability verdict) {
  /** Such as {@code internet to web-1, web-2 on tcp/443}. */
  @Override
  public String toString() {
    return from + " to " + to + " on " + ports;
  }
}
