package io.github.aztopo.terraform.read;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The azapi provider's resources, which hold a request to Azure as their {@code body}.
 *
 * @see <a href="https://registry.terraform.io/providers/Azure/azapi/latest/docs">azapi</a>
 */
public final class Azapi {
  /** The attributes that are read. {@code sensitive_body} never is. */
  public static final ImmutableSet<String> READ =
      ImmutableSet.of("id", "type", "name", "parent_id", "resource_id", "location", "tags", "body");

  static final String UPDATE = "azapi_update_resource";

  /** The arguments that hold the ID of a resource of any type. */
  static final ImmutableSet<String> LINKS = ImmutableSet.of("parent_id", "resource_id");

  private Azapi() {}

  /** Whether this Terraform type declares or updates a resource. */
  public static boolean includes(String type) {
    return type.equals("azapi_resource") || type.equals(UPDATE);
  }

  /** The Azure type in a {@code type} argument, without its API version. */
  public static String azureType(String argument) {
    int version = argument.indexOf('@');
    return version < 0 ? argument : argument.substring(0, version);
  }

  /** The ID of the resource that an instance declares or updates, if its arguments tell it. */
  public static Optional<String> id(
      String subscription, Function<String, Optional<String>> argument) {
    Optional<String> given = argument.apply("resource_id");
    Optional<String> type = argument.apply("type").map(Azapi::azureType);
    Optional<String> name = argument.apply("name");
    if (given.isPresent() || type.isEmpty() || name.isEmpty()) {
      return given;
    }
    if (Ascii.equalsIgnoreCase(type.get(), "Microsoft.Resources/resourceGroups")) {
      String parent = argument.apply("parent_id").orElse("/subscriptions/" + subscription);
      return Optional.of(parent + "/resourceGroups/" + name.get());
    }
    boolean topLevel = type.get().indexOf('/') == type.get().lastIndexOf('/');
    String segment =
        topLevel
            ? "providers/" + type.get()
            : type.get().substring(type.get().lastIndexOf('/') + 1);
    return argument.apply("parent_id").map(parent -> parent + "/" + segment + "/" + name.get());
  }

  /** Before azapi 2 a body may be JSON text. Text that is no JSON is unknown, and never quoted. */
  static Node withParsedBody(Node attributes) {
    Node body = attributes.at("body");
    if (!body.isText()) {
      return attributes;
    }
    try {
      Source text = Source.of(body.origin().toString(), body.text());
      return attributes.with("body", text.holdsJson() ? Node.read(text) : body.asUnknown(""));
    } catch (InputException e) {
      return attributes.with("body", body.asUnknown(""));
    }
  }

  /** The whole request: azapi takes a resource's location and tags beside its body. */
  static Node request(Node attributes) {
    Node body = withParsedBody(attributes).at("body");
    Map<String, Node> request = new LinkedHashMap<>();
    if (body.isUnknown()) {
      request.put("properties", body);
    } else {
      request.putAll(body.isMap() ? body.entries() : Map.of());
    }
    for (String argument : List.of("location", "tags")) {
      Node value = attributes.at(argument);
      // A plan shows them as unknown where they are not written, and the body may tell them.
      if (!value.isNull() && !(value.isUnknown() && request.containsKey(argument))) {
        request.put(argument, value);
      }
    }
    return attributes.withEntries(request);
  }
}
