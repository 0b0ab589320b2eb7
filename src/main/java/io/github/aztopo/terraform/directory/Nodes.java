package io.github.aztopo.terraform.directory;

import io.github.aztopo.arm.ArmDecoder;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.terraform.read.Azapi;
import io.github.aztopo.terraform.read.TopologyDecoder;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Evaluates the attributes that the model reads of one instance, and gives them as a tree. */
final class Nodes {
  private static final String SUBSCRIPTIONS = "/subscriptions/";

  /** All that is read of an azapi resource that is not modelled. */
  private static final Set<String> ONLY_TYPE = Set.of("type");

  private final ResourceInstance instance;
  private final Origin origin;

  private Nodes(ResourceInstance instance) {
    this.instance = instance;
    this.origin = instance.place().origin();
  }

  /**
   * The attributes of an instance of a type that the decoder reads.
   *
   * @throws InputException if one of them cannot be evaluated
   */
  static Node of(ResourceInstance instance) {
    Nodes nodes = new Nodes(instance);
    Set<String> wanted = nodes.wanted();
    Repetition.Doubt doubt = instance.doubt();
    if (doubt == null || wanted.equals(ONLY_TYPE)) {
      return nodes.object(instance, wanted);
    }
    requireNoFailure(Unknown.of(doubt.cause()));
    return nodes.withoutIdentity();
  }

  static void requireNoFailure(Value value) {
    if (Sensitive.unmark(value) instanceof Unknown unknown && unknown.cause().failure() != null) {
      throw new InputException(unknown.cause().failure());
    }
  }

  /** The subscription at the start of an Azure ID. */
  static Optional<String> subscriptionIn(String id) {
    int end = (id + "/").indexOf('/', SUBSCRIPTIONS.length());
    return id.startsWith(SUBSCRIPTIONS)
        ? Optional.of(id.substring(SUBSCRIPTIONS.length(), end))
        : Optional.empty();
  }

  /** What a value waits for, and how to supply it, to follow a subject such as "Its name". */
  static String explain(Cause cause) {
    String advice = Holes.advice(cause.hole().marker());
    return " depends on "
        + cause.sources()
        + ", which is not known before the apply."
        + (advice.contains("--value")
            ? advice.substring(0, advice.length() - 1) + ", or a current state with --state."
            : advice);
  }

  private Set<String> wanted() {
    if (!Azapi.includes(instance.path)) {
      return Azurerm.arguments(instance.path);
    }
    return instance.part("type").map(Azapi::azureType).filter(ArmDecoder::isModelled).isPresent()
        ? Azapi.READ
        : ONLY_TYPE;
  }

  /** It may not exist, or exist many times, so only its type and its parent are told. */
  private Node withoutIdentity() {
    Map<String, Node> fields = new HashMap<>();
    for (String name : wanted()) {
      boolean told =
          name.equals("type")
              || (instance.identity().contains(name)
                  && !name.equals("name")
                  && !name.equals("resource_id"));
      fields.put(name, told ? attribute(instance, name) : Node.unknown(origin, ""));
    }
    return Node.ofMap(origin, fields);
  }

  private Node object(BlockObject object, Set<String> names) {
    Map<String, Node> fields = new HashMap<>();
    for (String name : names) {
      Node node = attribute(object, name);
      if (!node.isNull()) {
        fields.put(name, node);
      }
    }
    return Node.ofMap(origin, fields);
  }

  private Node attribute(BlockObject object, String name) {
    Value value = object.fact(name);
    ProviderSchema.Member member = object.member(name);
    // An ID with no subscription adds nothing to the names, and errors in those read better.
    boolean addsNothing =
        name.equals("id")
            && object.equals(instance)
            && value instanceof Text id
            && Holes.in(subscriptionIn(id.value()).orElse(""));
    if (value instanceof Null || addsNothing) {
      return Node.ofNull(origin);
    }
    // These cannot turn out to be null, so whatever is unknown about them is a hole.
    boolean isName =
        name.equals("name")
            || name.equals("location")
            || (name.endsWith("_name") && (member == null || member.required()));
    Optional<String> text = isName ? object.part(name) : Optional.empty();
    if (text.isPresent()) {
      return Node.ofText(origin, text.get());
    }
    Node.Filter read =
        name.equals("body")
            ? ArmDecoder.fieldsOf(Azapi.azureType(instance.part("type").orElseThrow()))
            : Node.Filter.ALL;
    boolean isSet = member != null && member.type().is(Type.Kind.SET);
    return node(isSet && value instanceof Sequence set ? asWritten(set) : value, name, read);
  }

  /** The order of a set means nothing to Azure, so its blocks keep the order of the file. */
  private static Value asWritten(Sequence set) {
    List<Value> elements = new ArrayList<>(set.elements());
    elements.sort(
        Comparator.comparingInt(
            element -> element instanceof NestedBlock block ? block.position() : 0));
    return Sequence.tuple(elements);
  }

  /** {@code name} is that of the attribute that holds the value, at whatever depth. */
  private Node node(Value marked, String name, Node.Filter read) {
    Value value = Sensitive.unmark(marked);
    boolean sensitive = marked instanceof Sensitive;
    if (value instanceof NestedBlock block && !sensitive) {
      return object(block, Azurerm.arguments(block.path));
    }
    instance.configuration.limits.elements(1);
    if (value instanceof Sequence list && list.isOrdered()) {
      List<Node> items = new ArrayList<>();
      for (Value element : list.elements()) {
        items.add(node(Sensitive.markIf(sensitive, element), name, read));
      }
      boolean hidden = sensitive && items.stream().anyMatch(Node::isUnknown);
      return hidden ? Node.unknown(origin, "") : Node.ofList(origin, items);
    }
    if (!sensitive && Values.evaluate(value) instanceof Dictionary map && !map.keysHaveHoles()) {
      Map<String, Node> fields = new LinkedHashMap<>();
      map.forEach(
          (key, element) -> {
            Node.Filter inside = read.inside(key);
            if (inside != null) {
              fields.put(key, node(element, name, inside));
            }
          });
      return Node.ofMap(origin, fields);
    }
    return scalar(
        sensitive
            ? instance.configuration.secrets.disclose(marked, instance.address() + "." + name)
            : value,
        name);
  }

  private Node scalar(Value value, String name) {
    if (value instanceof Text text) {
      return text(text.value(), name);
    }
    if (value instanceof Real || value instanceof Bool) {
      return Node.ofText(origin, value.toString());
    }
    if (value instanceof Null) {
      return Node.ofNull(origin);
    }
    requireNoFailure(value);
    return Node.unknown(
        origin, value instanceof Unknown unknown ? "Its " + name + explain(unknown.cause()) : "");
  }

  /** An ID with no known subscription still makes a link, but is no value for a tag. */
  private Node text(String text, String name) {
    if (name.equals("tags")) {
      return Holes.of(text).stream().anyMatch(Provider::isSubscription)
          ? Node.unknown(origin, "")
          : Node.ofText(origin, text);
    }
    String subscription = subscriptionIn(text).orElse("");
    return Node.ofText(
        origin,
        Holes.in(subscription)
            ? SUBSCRIPTIONS
                + TopologyDecoder.NO_SUBSCRIPTION
                + text.substring(SUBSCRIPTIONS.length() + subscription.length())
            : text);
  }
}
