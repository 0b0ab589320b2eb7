package io.github.aztopo.reach;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.engine.FlowMap;
import io.github.aztopo.reach.engine.Network;
import io.github.aztopo.unknown.UnknownReads;

/**
 * Asks whether traffic will flow.
 *
 * <pre>{@code
 * Reach.in(topology).from(internet()).to("web-lb").port(443).verdict()
 * }</pre>
 *
 * <p>The first question about a topology prepares it, and later ones are quick. It is thread-safe.
 */
public final class Reach {
  private final Network network;

  private Reach(Network network) {
    this.network = network;
  }

  /** Starts a question about a topology. */
  public static Reach in(Topology topology) {
    return new Reach(Network.of(topology));
  }

  /** Who opens the connection. */
  public From from(End source) {
    return new From(source);
  }

  /** The same, as {@link End#parse} reads it. */
  public From from(String source) {
    return from(End.parse(source));
  }

  /**
   * Who can talk to whom: every flow that is allowed or unknown, those from the internet first.
   * Machines that are treated alike share a side.
   *
   * @throws InputException past two million pairs of such groups
   */
  public ImmutableList<Flow> flows() {
    return UnknownReads.unwatched(() -> FlowMap.of(network));
  }

  /** A question that has its source. */
  public final class From {
    private final End source;

    private From(End source) {
      this.source = source;
    }

    /** Whom the connection is for. */
    public Question to(End destination) {
      return new Question(source, destination);
    }

    /** The same, as {@link End#parse} reads it. */
    public Question to(String destination) {
      return to(End.parse(destination));
    }
  }

  /** A question that lacks only its ports. */
  public final class Question {
    private final End source;
    private final End destination;

    private Question(End source, End destination) {
      this.source = source;
      this.destination = destination;
    }

    /** The answer for one TCP port. See {@link #ports}. */
    public Answer port(int port) {
      return ports(PortSet.port(port));
    }

    /**
     * The answer for these ports of the destination: a load balancer's frontend ports, or the ports
     * at which packets reach a machine.
     *
     * @throws InputException if an end names nothing or several things, if the source cannot open a
     *     connection, or if there are no ports
     */
    public Answer ports(PortSet ports) {
      if (ports.isEmpty()) {
        throw new InputException("The question has no ports. Give at least one.");
      }
      return UnknownReads.unwatched(
          () ->
              network.answer(network.places().of(source), network.places().of(destination), ports));
    }
  }
}
