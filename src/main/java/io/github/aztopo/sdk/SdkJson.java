package io.github.aztopo.sdk;

import com.azure.json.JsonSerializable;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.text.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An SDK object as the JSON that Azure sent. The SDK writes only what a request may hold, so the
 * read-only properties that matter are put back from its getters.
 *
 * <p>Getters are found by name, which serves every resource type and needs no SDK module but the
 * network one. The SDK names each after its property, apart from letter case.
 */
final class SdkJson {
  private static final ImmutableList<String> READ_ONLY =
      ImmutableList.of(
          "backendIPConfiguration",
          "backendIPConfigurations",
          "instanceView",
          "networkInterfaceIPConfiguration",
          "provisioningState",
          "virtualMachine");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final ClassValue<Map<String, Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          Map<String, Method> getters = new HashMap<>();
          for (Method method : type.getMethods()) {
            if (method.getParameterCount() == 0 && !method.isBridge()) {
              getters.put(Names.fold(method.getName()), method);
            }
          }
          return getters;
        }
      };

  private SdkJson() {}

  static JsonNode of(Object value) {
    if (value instanceof List<?> items) {
      return JSON.createArrayNode().addAll(items.stream().map(SdkJson::of).toList());
    }
    if (!(value instanceof JsonSerializable<?> model)) {
      return JSON.getNodeFactory().textNode(value.toString());
    }
    try {
      JsonNode json = JSON.readTree(model.toJsonString());
      restore(json, model);
      return json;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Completes the JSON of a value, and of those inside it. */
  private static void restore(JsonNode json, Object value) {
    if (value instanceof List<?> items && json.size() == items.size()) {
      for (int i = 0; i < items.size(); i++) {
        restore(json.path(i), items.get(i));
      }
    } else if (value instanceof JsonSerializable<?> && json instanceof ObjectNode object) {
      // A getter of the resource itself gives what JSON holds under "properties".
      ObjectNode properties = object.get("properties") instanceof ObjectNode inner ? inner : object;
      for (Map.Entry<String, JsonNode> field : properties.properties()) {
        if (field.getValue().isContainerNode()) {
          get(value, field.getKey()).ifPresent(part -> restore(field.getValue(), part));
        }
      }
      get(value, "id").ifPresent(id -> object.set("id", of(id)));
      for (String name : READ_ONLY) {
        get(value, name).ifPresent(part -> properties.set(name, of(part)));
      }
    }
  }

  private static Optional<Object> get(Object model, String property) {
    Method getter = GETTERS.get(model.getClass()).get(Names.fold(property));
    try {
      return Optional.ofNullable(getter == null ? null : getter.invoke(model));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of the Azure SDK does not give " + getter + ".", e);
    }
  }
}
