package io.github.aztopo.document;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.value.Node;

/** The names and shared forms of the document's version 1. Users store these for years. */
final class Format {
  static final int CURRENT_VERSION = 1;

  static final String VERSION = "version";
  static final String DEFAULTS = "defaults";
  static final String ENVIRONMENTS = "environments";
  static final String EXISTING = "existing";
  static final String VM_GROUPS = "vmGroups";
  static final String ASSOCIATIONS = "associations";
  static final String UNPLACED = "unplaced";
  static final String MAPPING = "mapping";

  static final String SUBSCRIPTION = "subscription";
  static final String RESOURCE_GROUP = "resourceGroup";
  static final String REGION = "region";
  static final String TAGS = "tags";
  static final String NAME = "name";
  static final String KEY = "key";
  static final String UNKNOWN = "unknown";

  /** The name of the IP configuration whose fields are written on its NIC. */
  static final String SOLE_IP_CONFIGURATION = "ipconfig1";

  /** What an IP configuration can be associated with. Their sections' names are its fields. */
  static final ImmutableList<ResourceType<? extends AssociationTarget>> TARGETS =
      AssociationTarget.types();

  /** Every type, by the name of the section that holds it. */
  static final ImmutableMap<String, ResourceType<?>> TYPES =
      Maps.uniqueIndex(ResourceType.values(), Format::section);

  /** The types that can be written outside their parent. */
  static final ImmutableMap<String, ResourceType<?>> SECTIONS =
      ImmutableMap.copyOf(Maps.filterValues(TYPES, type -> type != ResourceType.IP_CONFIGURATION));

  private static final CharMatcher SEPARATOR = CharMatcher.anyOf(",;").or(CharMatcher.whitespace());

  private Format() {}

  static String section(ResourceType<?> type) {
    return type.collectionName();
  }

  /** The name of a child's section inside its parent, where an inline one needs no prefix. */
  static String sectionInParent(ResourceType<?> type) {
    return type.holder().map(Attribute::name).orElse(section(type));
  }

  /**
   * The entries of a section that is keyed by name. It may also be a list: of names, or of
   * resources that each give theirs.
   */
  static ImmutableList<Node> named(Node holder, String section) {
    Node entries = holder.find(section).orElse(null);
    if (entries == null) {
      return ImmutableList.of();
    }
    if (entries.isMap()) {
      return entries.entries().values().asList();
    }
    ImmutableList.Builder<Node> named = ImmutableList.builder();
    for (Node item : items(entries)) {
      if (!item.isMap()) {
        named.add(item.emptyField(item.text()));
      } else if (holdsResources(section) && item.find(NAME).isPresent()) {
        named.add(item.keeping(field -> !field.equals(NAME)).renamed(item.get(NAME).text()));
      } else {
        throw item.error(
            "\""
                + section
                + "\" is keyed by name. Write \"NAME:\" with its fields under it, and no dash.");
      }
    }
    return named.build();
  }

  private static boolean holdsResources(String section) {
    return TYPES.containsKey(section)
        || ResourceType.APPLICATION_GATEWAY.attribute(section).isPresent();
  }

  /** The items of a list, which may be written as its only item. */
  static ImmutableList<Node> items(Node list) {
    if (list.isText() && SEPARATOR.matchesAnyOf(list.text().strip())) {
      throw list.error("\"" + list.name() + "\" is a list. Put it in brackets: [a, b].");
    }
    return list.list();
  }

  static ImmutableList<Node> items(Node holder, String field) {
    return holder.find(field).map(Format::items).orElse(ImmutableList.of());
  }

  /** A zone is a number, so {@code 01} is zone 1 and not a fourth one. */
  static String zone(Node node) {
    String text = node.text();
    return text.length() == 2 && text.charAt(0) == '0' ? text.substring(1) : text;
  }

  static <T extends Resource> Ref<T> reference(ResourceType<T> type, Node node) {
    return node.parse(text -> Ref.parse(type, text));
  }
}
