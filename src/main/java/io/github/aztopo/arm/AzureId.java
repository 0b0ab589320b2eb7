package io.github.aztopo.arm;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.github.aztopo.model.Ref;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Any Azure ID, modelled or not, taken apart.
 *
 * @param segments the text between its slashes
 * @param type its type in lower case, such as {@code microsoft.network/loadbalancers/probes}
 */
record AzureId(List<String> segments, String type) {
  static AzureId parse(String text) {
    List<String> segments = Splitter.on('/').omitEmptyStrings().splitToList(text);
    List<String> type = new ArrayList<>();
    for (int i = 0; i + 1 < segments.size(); i += 2) {
      boolean provider = Ascii.equalsIgnoreCase(segments.get(i), "providers");
      if (provider) {
        type.clear();
      }
      type.add(segments.get(provider ? i + 1 : i));
    }
    return new AzureId(segments, Names.fold(String.join("/", type)));
  }

  /** Whether text starts as every Azure ID does. */
  static boolean isId(String text) {
    return Stream.of("/subscriptions/", "/providers/")
        .anyMatch(start -> text.regionMatches(true, 0, start, 0, start.length()));
  }

  /** Whether a well-formed ID of this type would name a resource of the model. */
  boolean isOfModelledType() {
    List<String> parts = Splitter.on('/').limit(2).splitToList(type);
    String path = parts.get(0) + "/" + parts.get(parts.size() - 1).replace("/", "/name/") + "/name";
    return Ref.tryParseId("/subscriptions/id/resourceGroups/group/providers/" + path).isPresent();
  }

  /** What follows the last slash, or all of a name that has none. */
  static String lastName(String id) {
    return id.substring(id.lastIndexOf('/') + 1);
  }

  /** The name so many levels up: 0 is the resource's own. */
  String name(int levelsUp) {
    return segments.get(segments.size() - 1 - 2 * levelsUp);
  }

  /** The ID of the ancestor so many levels up. */
  String ancestor(int levelsUp) {
    return "/" + String.join("/", segments.subList(0, segments.size() - 2 * levelsUp));
  }
}
