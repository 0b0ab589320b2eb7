package io.github.aztopo.model;

import com.google.common.base.Splitter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes the two spellings of a {@link Ref}: the path and the full Azure ID. */
final class RefSyntax {
  private static final String SUBSCRIPTIONS = "/subscriptions/";
  private static final String GROUPS = "/resourceGroups/";
  private static final String PROVIDERS = "/providers";

  private final String text;
  private int position;

  private RefSyntax(String text) {
    this.text = text;
  }

  static <T extends Resource> Ref<T> parse(ResourceType<T> type, String text) {
    if (!text.startsWith("/")) {
      List<String> names = Splitter.on('/').splitToList(text);
      Ref<T> path = names.contains("") ? null : parsePath(type, names);
      if (path == null) {
        throw new InputException(
            "\""
                + text
                + "\" does not name a "
                + type
                + ". Write "
                + type.syntax()
                + ", GROUP/"
                + type.syntax()
                + " or its full ID.");
      }
      return path;
    }
    Ref<?> id = parseId(text);
    if (id == null) {
      throw new InputException(
          "\""
              + text
              + "\" is not the ID of a "
              + type
              + ". Such an ID starts /subscriptions/ID/resourceGroups/GROUP/providers/ and ends /"
              + type.idSegment
              + "/NAME.");
    }
    if (id.type() != type) {
      throw new InputException(
          id
              + " is a "
              + id.type()
              + ", not a "
              + type
              + ". Give an ID that ends /"
              + type.idSegment
              + "/NAME.");
    }
    return id.as(type);
  }

  private static <T extends Resource> @Nullable Ref<T> parsePath(
      ResourceType<T> type, List<String> names) {
    int last = names.size() - 1;
    if (last == 0) {
      return new Ref<>(type, "", "", null, names.get(0));
    }
    if (type.parent == null) {
      return last == 1 ? Ref.of(type, names.get(0), names.get(1)) : null;
    }
    Ref<?> parent = parsePath(type.parent, names.subList(0, last));
    return parent == null ? null : parent.child(type, names.get(last));
  }

  static @Nullable Ref<?> parseId(String text) {
    return new RefSyntax(text).readId();
  }

  static String printId(Ref<?> ref) {
    String above =
        ref.parent()
            .map(RefSyntax::printId)
            .orElseGet(
                () ->
                    SUBSCRIPTIONS
                        + ref.subscription().orElseThrow()
                        + GROUPS
                        + ref.resourceGroup().orElseThrow()
                        + PROVIDERS);
    return above + "/" + ref.type().idSegment + "/" + ref.name();
  }

  private @Nullable Ref<?> readId() {
    String subscription = skip(SUBSCRIPTIONS) ? readName() : "";
    String group = skip(GROUPS) ? readName() : "";
    if (subscription.isBlank() || group.isBlank() || !skip(PROVIDERS)) {
      return null;
    }
    Ref<?> ref = null;
    do {
      ResourceType<?> type = readType(ref == null ? null : ref.type());
      String name = readName();
      if (type == null || name.isBlank()) {
        return null;
      }
      ref = new Ref<>(type, subscription, group, ref, name);
    } while (position < text.length());
    return ref;
  }

  private @Nullable ResourceType<?> readType(@Nullable ResourceType<?> parent) {
    int start = position;
    for (ResourceType<?> type : ResourceType.values()) {
      if (type.parent == parent
          && skip("/")
          && skipQualifier(type)
          && (skip(type.idSegment) || (type.otherIdSegment != null && skip(type.otherIdSegment)))
          && skip("/")) {
        return type;
      }
      position = start;
    }
    return null;
  }

  /** An endpoint's segment starts with its type, which is no part of its identity. */
  private boolean skipQualifier(ResourceType<?> type) {
    return type != ResourceType.ENDPOINT
        || skip("azure")
        || skip("external")
        || skip("nested")
        || isAt(type.idSegment);
  }

  private boolean skip(String expected) {
    boolean found = isAt(expected);
    position += found ? expected.length() : 0;
    return found;
  }

  private boolean isAt(String expected) {
    return text.startsWith(expected, position)
        || text.regionMatches(true, position, expected, 0, expected.length());
  }

  private String readName() {
    int start = position;
    int slash = text.indexOf('/', start);
    position = slash < 0 ? text.length() : slash;
    return text.substring(start, position);
  }
}
