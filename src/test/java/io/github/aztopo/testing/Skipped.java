package io.github.aztopo.testing;

import static io.github.aztopo.plumbing.ModelAccess.model;

import io.github.aztopo.model.Topology;

/** Makes a built topology look as if a reader had passed over some resources. */
public final class Skipped {
  private Skipped() {}

  public static Topology.Builder skipping(Topology.Builder topology, String type, int count) {
    model().skip(topology, type, count);
    return topology;
  }
}
