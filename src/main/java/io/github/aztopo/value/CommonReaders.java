package io.github.aztopo.value;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Irregular readings that azurerm and Azure's JSON share, each under its own field names. */
public final class CommonReaders {
  private CommonReaders() {}

  /** A security rule's ports, which both formats hold as one range or a list. */
  public static List<String> ports(Fields rule, String one, String several) {
    List<String> ports = rule.texts(one);
    ports.addAll(rule.texts(several));
    return ports;
  }

  /** The port of a gateway's listener, which names one of the gateway's list of ports. */
  public static Optional<Integer> listenerPort(Fields listener, String name, String ports) {
    Optional<String> wanted = listener.required(name, listener::lastName);
    for (Fields port : listener.enclosing().apart().objects(ports)) {
      if (wanted.isPresent()
          && port.dialect().nameOf(port).filter(wanted.get()::equalsIgnoreCase).isPresent()) {
        return port.required("port", port::integer).or(listener::unknown);
      }
    }
    return listener.unknown();
  }

  /** A firewall policy's ID in the one letter case that azurerm takes. Azure itself returns two. */
  public static String firewallPolicyId(String id) {
    String type = "/applicationGatewayWebApplicationFirewallPolicies/";
    return id.replaceFirst("(?i)" + type, type);
  }

  /** The text at either of two paths, of which one holds a single value and the other a list. */
  public static List<String> both(Fields fields, String one, String several) {
    List<String> texts = fields.names(one);
    texts.addAll(fields.names(several));
    return texts;
  }

  /** What {@code read} makes of each object in some lists, each value once. */
  public static <T> List<T> distinct(
      Fields fields, List<String> lists, Function<Fields, Optional<T>> read) {
    return lists.stream().flatMap(list -> fields.each(list, read).stream()).distinct().toList();
  }
}
