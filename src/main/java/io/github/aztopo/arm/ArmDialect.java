package io.github.aztopo.arm;

import com.google.common.base.Ascii;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.value.Fields;
import io.github.aztopo.value.IdCache;
import io.github.aztopo.value.Node;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How to read Azure's JSON. A field is found in any letter case, at an object's top level or under
 * {@code properties}, and null or empty text counts as unset. That makes the REST form and each
 * generation of the {@code az} command's flattened form read alike.
 *
 * @param warnings hears of what is taken as unknown
 * @param isRequest whether bodies are what is sent to Azure, and not what it answers
 * @param declaration the Terraform instance that holds the bodies, if one does
 */
public record ArmDialect(
    IdCache ids, Consumer<String> warnings, boolean isRequest, Optional<Origin> declaration)
    implements Fields.Dialect {
  /** The fields of a request to that ID, which alone tells the type of an endpoint. */
  public Fields fields(String id, Node request) {
    Node whole = request.isMap() ? request : request.withEntries(Map.of("properties", request));
    return new Fields(whole.with("id", request.withText(id)), this);
  }

  @Override
  public @Nullable Node lookUp(Node object, String name) {
    Node found = field(object, name);
    // Opened on demand: a type that is not modelled may hold anything there.
    Node properties = found == null ? field(object, "properties") : null;
    if (properties == null) {
      return found;
    }
    return properties.isUnknown() ? properties : field(properties, name);
  }

  private @Nullable Node field(Node object, String name) {
    if (!object.isMap()) {
      // What is there is never quoted: it could be an OS profile.
      throw place(
          object,
          new InputException(
              "\""
                  + object.name()
                  + "\" must be an object, as Azure writes it."
                  + (isRequest ? "" : " If ConvertTo-Json wrote this file, give it -Depth 100.")));
    }
    Node exact = object.entries().get(name);
    if (exact != null && isSet(exact)) {
      return exact;
    }
    for (Node field : object.entries().values()) {
      if (Ascii.equalsIgnoreCase(field.name(), name) && isSet(field)) {
        return field;
      }
    }
    return null;
  }

  private static boolean isSet(Node node) {
    return !node.isNull() && !(node.isText() && node.text().isEmpty());
  }

  @Override
  public InputException place(Node value, InputException problem) {
    return declaration.isPresent() ? problem : problem.at(value.origin());
  }

  @Override
  public Origin originOf(Node body) {
    return declaration.orElseGet(body::origin);
  }

  /** Others refer to a child by its ID, so in a response that spelling of its name counts. */
  @Override
  public Optional<String> nameOf(Fields child) {
    boolean byId = child.has("id") && !(isRequest && child.has("name"));
    return child.required(byId ? "id" : "name", child::lastName);
  }

  @Override
  public void missing(Node object, String path) {
    if (!isRequest) {
      throw object.error(
          "This object has no \""
              + path
              + "\", which Azure always gives. Export the whole resource, with no --query or projection.");
    }
  }

  @Override
  public void unknownChoice(Node value, String choices) {
    String quoted = isRequest ? "" : " \"" + Ascii.truncate(value.text(), 60, "...") + "\"";
    warn(
        value,
        "The " + value.name() + quoted + " is not one of " + choices + ". It is taken as unknown.");
  }

  private void warn(Node place, String warning) {
    warnings.accept(originOf(place) + ": " + warning);
  }

  static ArmDialect of(Fields body) {
    return (ArmDialect) body.dialect();
  }
}
