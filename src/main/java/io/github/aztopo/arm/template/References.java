package io.github.aztopo.arm.template;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Null;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/**
 * {@code reference()} and its kin. They read a resource as Azure holds it after the deployment, so
 * they give what the template states for it, the IDs of its children and a nested deployment's
 * outputs. All else is unknown.
 */
final class References {
  private static final int CHILD_ID_SEGMENTS = 11;

  private References() {}

  static Value reference(Call call) {
    List<String> segments = Splitter.on('/').splitToList(call.text(0));
    boolean inline = named(call, call.text(0)).isEmpty() && segments.size() == CHILD_ID_SEGMENTS;
    return select(
        call, inline ? inlineChild(call, segments) : state(find(call, call.text(0)), call.place()));
  }

  /** A child, such as a subnet, that is written among its parent's properties. */
  private static ObjectValue inlineChild(Call call, List<String> id) {
    Place place = call.place();
    ObjectValue parent = state(find(call, String.join("/", id.subList(0, id.size() - 2))), place);
    Value properties = Accessors.get(parent, new Text("properties"), place);
    for (Lazy item :
        place.items(Accessors.get(properties, new Text(id.get(id.size() - 2)), place))) {
      ObjectValue child = place.fields(item.get(place));
      if (place
          .text(Accessors.get(child, new Text("name"), place))
          .equalsIgnoreCase(Iterables.getLast(id))) {
        return child;
      }
    }
    throw atRunTime();
  }

  /** Only the properties, unless the call asks for the full resource. */
  private static Value select(Call call, ObjectValue resource) {
    boolean full = call.size() > 1 && call.text(call.size() - 1).equalsIgnoreCase("full");
    return full ? resource : Accessors.get(resource, new Text("properties"), call.place());
  }

  static Value references(Call call) {
    List<Lazy> states = new ArrayList<>();
    for (ResourceInstance resource : named(call, call.text(0))) {
      if (resource.isDeployed()) {
        states.add(Lazy.from(() -> select(call, state(resource, call.place()))));
      }
    }
    return call.place().made(states);
  }

  static Value resourceInfo(Call call) {
    return identity(find(call, call.text(0)));
  }

  private static Collection<ResourceInstance> named(Call call, String name) {
    Collection<ResourceInstance> named = call.scope().deployment().resources().named(name);
    call.place().limits().step(named.size());
    return named;
  }

  private static ResourceInstance find(Call call, String name) {
    List<ResourceInstance> deployed =
        named(call, name).stream().filter(ResourceInstance::isDeployed).toList();
    if (deployed.size() != 1) {
      throw atRunTime();
    }
    return deployed.get(0);
  }

  private static UnknownException atRunTime() {
    return UnknownException.untilDeployed("this part of what reference() gives");
  }

  private static ObjectValue identity(ResourceInstance resource) {
    Lazy id = Lazy.from(() -> new Text(resource.id()));
    return new ObjectValue()
        .put("id", id)
        .put("resourceId", id)
        .put("name", Lazy.from(() -> new Text(resource.name())))
        .put("type", Lazy.of(resource.declaration().type()))
        .open(atRunTime());
  }

  private static ObjectValue state(ResourceInstance resource, Place place) {
    ObjectValue full = identity(resource);
    if (resource.declaration().isDeployment()) {
      Lazy outputs = Lazy.from(() -> resource.nested().outputs());
      full.put("properties", Lazy.of(new ObjectValue().put("outputs", outputs).open(atRunTime())));
    } else if (!resource.declaration().isExisting()) {
      ObjectValue body = place.fields(resource.body().get(place));
      for (String key : List.of("location", "sku", "zones", "tags", "properties")) {
        Lazy stated = body.findStated(key);
        if (stated != null) {
          full.put(key, key.equals("properties") ? deployed(stated, resource::id, place) : stated);
        }
      }
    }
    return full;
  }

  /** A part of a request as Azure returns it, in which a child's ID continues that path. */
  private static Lazy deployed(Lazy stated, Supplier<String> path, Place place) {
    return Lazy.from(
        () -> {
          Value value = stated.get(place);
          if (value instanceof Array array) {
            return place.made(
                array.items().stream()
                    .map(item -> Lazy.from(() -> child(item, path, place)))
                    .toList());
          }
          if (value == Null.NULL) {
            throw atRunTime(); // Azure fills in its default.
          }
          return value instanceof ObjectValue fields ? opened(fields, path, place) : value;
        });
  }

  private static Value child(Lazy item, Supplier<String> collection, Place place) {
    if (item.get(place) instanceof ObjectValue fields && fields.findStated("id") == null) {
      Lazy name = fields.findStated("name");
      if (name != null) {
        Supplier<String> id = () -> collection.get() + "/" + place.text(name.get(place));
        return opened(fields, id, place).put("id", Lazy.from(() -> new Text(id.get())));
      }
    }
    return deployed(item, collection, place).get(place);
  }

  private static ObjectValue opened(ObjectValue fields, Supplier<String> path, Place place) {
    place.limits().elements(4L * fields.stated().size());
    return fields
        .mapping(
            field ->
                switch (Names.fold(field.key())) {
                  case "properties" -> deployed(field.value(), path, place);
                  case "privateipaddress" ->
                      Lazy.from(() -> staticAddress(fields, field.value(), place));
                  default -> deployed(field.value(), () -> path.get() + "/" + field.key(), place);
                })
        .openToDefaults(atRunTime());
  }

  /** Azure ignores the address in a request unless its allocation is static. */
  private static Value staticAddress(ObjectValue configuration, Lazy address, Place place) {
    Lazy method = configuration.findStated("privateIPAllocationMethod");
    if (method != null
        && method.get(place) instanceof Text text
        && text.text().equalsIgnoreCase("static")) {
      return address.get(place);
    }
    throw UnknownException.untilDeployed("a dynamic address");
  }
}
