package io.github.aztopo.arm.template;

import com.google.common.base.Splitter;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.text.Holes;
import java.util.List;

/** Builds resource IDs. */
final class ResourceIds {
  private static final Splitter SEGMENTS = Splitter.on('/').omitEmptyStrings();

  private ResourceIds() {}

  static boolean isId(String text) {
    return text.regionMatches(true, 0, "/subscriptions/", 0, "/subscriptions/".length());
  }

  /** The ID of a resource under a scope, from its full type and a name such as {@code lb/pool}. */
  static String of(String scope, String type, String name, Place place) {
    List<String> types = SEGMENTS.splitToList(type);
    List<String> names = SEGMENTS.splitToList(name);
    if (names.size() != types.size() - 1) {
      if (Holes.in(type + name)) {
        throw UnknownException.dependingOn(type + name);
      }
      throw place.error(
          "A name of type "
              + type
              + " has "
              + (types.size() - 1)
              + " of the parts that slashes separate, and \""
              + name
              + "\" has "
              + names.size()
              + ".");
    }
    StringBuilder id = new StringBuilder(scope).append("/providers/").append(types.get(0));
    for (int index = 0; index < names.size(); index++) {
      id.append('/').append(types.get(index + 1)).append('/').append(names.get(index));
    }
    return place.made(id.toString()).text();
  }

  /** {@code resourceId([subscription,] [group,] type, name...)}. */
  static Value resourceId(Call call) {
    Target target = call.scope().deployment().target();
    int type = typeIndex(call, 2);
    String scope = target.id();
    if (type == 2) {
      scope = "/subscriptions/" + call.text(0) + "/resourceGroups/" + call.text(1);
    } else if (type == 1) {
      scope = target.subscriptionId() + "/resourceGroups/" + call.text(0);
    }
    return under(scope, call, type);
  }

  /** {@code subscriptionResourceId([subscription,] type, name...)}. */
  static Value subscriptionResourceId(Call call) {
    int type = typeIndex(call, 1);
    return under(
        type == 1
            ? "/subscriptions/" + call.text(0)
            : call.scope().deployment().target().subscriptionId(),
        call,
        type);
  }

  /** {@code managementGroupResourceId([group,] type, name...)}. */
  static Value managementGroupResourceId(Call call) {
    if (typeIndex(call, 1) == 0) {
      throw UnknownException.untilDeployed("its management group");
    }
    return under("/providers/Microsoft.Management/managementGroups/" + call.text(0), call, 1);
  }

  /** The ID from a call whose type is the argument at this index, followed by the names. */
  static Value under(String scope, Call call, int type) {
    Place place = call.place();
    String name = place.text(TextFunctions.join(call.from(type + 1), "/", place));
    if (name.isEmpty() || name.startsWith("/") || name.endsWith("/") || name.contains("//")) {
      // Templates build such an ID from an optional parameter, and then do not use it.
      throw new UnknownException(call.asWritten() + "() is given an empty name.");
    }
    return new Text(of(scope, call.text(type), name, place));
  }

  /** The type is the first argument with a slash, since no subscription or group has one. */
  private static int typeIndex(Call call, int last) {
    for (int index = 0; index <= last && index < call.size(); index++) {
      if (call.text(index).contains("/")) {
        return index;
      }
    }
    if (call.hasHoles()) {
      throw UnknownException.dependingOn(call.place().text(call.asHole()));
    }
    throw call.error("needs a type, such as Microsoft.Network/virtualNetworks");
  }
}
