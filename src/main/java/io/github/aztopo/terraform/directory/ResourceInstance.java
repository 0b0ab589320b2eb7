package io.github.aztopo.terraform.directory;

import com.google.common.base.Ascii;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.terraform.read.Azapi;
import io.github.aztopo.terraform.read.TopologyDecoder;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Holes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a resource or data source. An attribute comes from the first of these that tells
 * it: {@code --value}, the configuration, the state, and the resource that a data source reads.
 */
final class ResourceInstance extends BlockObject {
  /** What Azure assigns to a modelled resource. For the rest, the configuration alone counts. */
  private static final Set<String> ASSIGNED =
      Set.of("fqdn", "ip_address", "private_ip_address", "private_ip_addresses");

  final ModuleInstance module;
  final Block block;

  private final Repetition.Element element;
  private final Lazy<Optional<String>> id = new Lazy<>(this, this::workOutId);
  private final Lazy<Map<String, Value>> stored = new Lazy<>(this, this::storedIfFresh);

  ResourceInstance(ModuleInstance module, Block block, Body body, Repetition.Element element) {
    super(
        module.configuration,
        block.labels().get(0),
        ProviderSchema.of(
            (block.type().equals("resource") ? "" : block.type() + ".") + block.labels().get(0)),
        body,
        element.scope());
    this.module = module;
    this.block = block;
    this.element = element;
  }

  boolean isData() {
    return !block.type().equals("resource");
  }

  /** Set if it stands for an unknown number of instances. */
  Repetition.@Nullable Doubt doubt() {
    return module.doubt != null ? module.doubt : element.doubt();
  }

  TerraformAddress terraformAddress() {
    return new TerraformAddress(
        module.path,
        isData() ? TerraformAddress.Mode.DATA : TerraformAddress.Mode.MANAGED,
        path,
        block.labels().get(1),
        element.index());
  }

  @Override
  public String address() {
    return module.addressOf(Declarations.symbolOf(block))
        + element.index().map(Object::toString).orElse("");
  }

  @Override
  Place place() {
    return block.place();
  }

  @Override
  Cause causeOf(String name) {
    return Cause.unread(address() + "." + name);
  }

  Provider provider() {
    String implied = path.substring(0, (path + "_").indexOf('_'));
    return module.provider(body().argument("provider").map(Provider::nameIn).orElse(implied));
  }

  @Override
  Optional<String> azureId() {
    return id.get();
  }

  @Override
  Value fact(String name) {
    Value given = configuration.supplied.given(this, name);
    if (given != null) {
      return given;
    }
    Value written =
        name.equals("id")
            ? id.get().<Value>map(text -> Text.of(text, Text.Filling.NAME)).orElse(Null.UNTYPED)
            : written(name);
    return written instanceof Null && mayTakeFromState(name) ? fromState(name) : written;
  }

  @Override
  public @Nullable Value find(String name) {
    if (block.type().equals("ephemeral") || Secrets.isSecret(path, name, member(name))) {
      Value given = configuration.supplied.given(this, name);
      return given != null ? Sensitive.mark(given) : new Unknown(typeOf(name), causeOf(name));
    }
    Value value =
        isMetaArgument(name) ? Null.UNTYPED : staticAddress(name).orElseGet(() -> fact(name));
    if (!(value instanceof Null)) {
      return value;
    }
    if (name.equals("id") && failureInIdentity() instanceof Unknown failed) {
      return failed;
    }
    if (isData() && stored.get().get(name) instanceof Null unset) {
      return unset;
    }
    Value derived = derive(name);
    return derived != null ? derived : unwritten(name, isData());
  }

  private Type typeOf(String name) {
    ProviderSchema.Member member = member(name);
    return member == null ? Type.UNKNOWN : member.type();
  }

  /** The arguments that its ID is made of. */
  List<String> identity() {
    return Azapi.includes(path)
        ? List.of("type", "name", "parent_id", "resource_id")
        : Azurerm.block(path)
            .map(table -> table.identity().arguments())
            .orElse(List.of("resource_group_name", "name"));
  }

  private @Nullable Value failureInIdentity() {
    for (String argument : identity()) {
      if (written(argument) instanceof Unknown unknown && unknown.cause().failure() != null) {
        return unknown;
      }
    }
    return null;
  }

  private Optional<String> workOutId() {
    if (configuration.supplied.given(this, "id") instanceof Text given) {
      return Optional.of(given.value());
    }
    Optional<String> worked =
        Azapi.includes(path) || path.equals("azapi_resource_id")
            ? Azapi.id(subscription(), this::part)
            : path.startsWith("azurerm_")
                ? Azurerm.id(path, subscription(), this::part)
                : Optional.empty();
    // A hole that stands for a whole parent ID may hold slashes, unlike one for a name.
    worked = worked.filter(text -> text.startsWith("/"));
    worked.ifPresent(configuration.secrets::notePublic);
    return worked;
  }

  /** The provider block's, else the state's, else a hole. */
  private String subscription() {
    String configured = provider().subscription().get();
    if (Holes.in(configured) && stored.get().get("id") instanceof Text earlier) {
      return Nodes.subscriptionIn(earlier.value()).orElse(configured);
    }
    return configured;
  }

  /** A NIC's address is that of its first IP configuration, so a static one is known. */
  private Optional<Value> staticAddress(String name) {
    if (name.equals("private_ip_address")
        && path.equals("azurerm_network_interface")
        && configuration.supplied.given(this, name) == null
        && written("ip_configuration") instanceof Sequence all
        && all.isOrdered()
        && all.size() > 0
        && all.elements().get(0) instanceof NestedBlock first
        && first.written("private_ip_address_allocation") instanceof Text allocation
        && Ascii.equalsIgnoreCase(allocation.value(), "static")) {
      return Optional.ofNullable(first.find(name));
    }
    return Optional.empty();
  }

  /** What follows from the configuration, although it is not written. */
  private @Nullable Value derive(String name) {
    return switch ((isData() ? "data." : "") + path + "." + name) {
      case "terraform_data.output" -> written("input");
      case "data.azurerm_client_config.subscription_id",
          "data.azurerm_subscription.subscription_id",
          "data.azapi_client_config.subscription_id" ->
          Text.of(subscription(), Text.Filling.NAME);
      case "data.azurerm_subscription.id", "data.azapi_client_config.subscription_resource_id" ->
          Text.of(
              "/subscriptions/" + part("subscription_id").orElseGet(this::subscription),
              Text.Filling.NAME);
      default -> {
        Value generated = GeneratedValues.find(this, name);
        yield generated != null || !isData() ? generated : fromManaged(name);
      }
    };
  }

  private @Nullable Value fromManaged(String name) {
    try {
      ResourceInstance managed =
          id.get().map(text -> configuration.managed(path, text)).orElse(null);
      return managed != null && managed.member(name) != null && member(name) != null
          ? managed.find(name)
          : null;
    } catch (Lazy.CycleException e) {
      // The resource's own arguments come from this data source, so it reads an earlier state.
      return null;
    }
  }

  private boolean mayTakeFromState(String name) {
    if (AssociationKind.includes(path) || path.equals("terraform_data")) {
      return false;
    }
    return isData()
        || !TopologyDecoder.reads(path)
        || ASSIGNED.contains(name)
        || name.equals("output");
  }

  private Value fromState(String name) {
    Value value = stored.get().get(name);
    return value == null || value instanceof Unknown || Secrets.isSecret(path, name, member(name))
        ? Null.UNTYPED
        : typed(name, value);
  }

  /** A value from JSON as the attribute's type, where it has that type. */
  Value typed(String name, Value value) {
    try {
      return Conversion.convert(value, typeOf(name));
    } catch (EvaluationException e) {
      // Another version of the provider may have written it.
      return value;
    }
  }

  private Map<String, Value> storedIfFresh() {
    Map<String, Value> attributes = configuration.supplied.stored(this);
    return attributes.isEmpty() || Freshness.isFresh(this, attributes) ? attributes : Map.of();
  }
}
