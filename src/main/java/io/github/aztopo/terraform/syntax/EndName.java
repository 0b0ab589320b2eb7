package io.github.aztopo.terraform.syntax;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.text.Holes;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How a generated file names a resource, such as {@code pool:rg/lb/web}.
 *
 * @param path its path in lower case. A generated part stands in braces, which no name in Azure
 *     holds.
 * @param subscription empty, unless the input has a namesake in another subscription. It is written
 *     before the path.
 */
public record EndName(EndType type, String path, String subscription)
    implements Comparable<EndName> {
  private static final Splitter AROUND_HOLES = Splitter.on(Pattern.compile("\\{[^}]*}"));
  private static final CharMatcher RESERVED = CharMatcher.anyOf("/|{}");
  private static final Pattern SPECIAL = Pattern.compile("[\\\\.+*?()|\\[\\]{}^$]");

  public static EndName of(Ref<?> id) {
    return of(EndType.of(id.type()), pathOf(id));
  }

  static EndName of(EndType type, String path) {
    // Terraform's lower() maps each character alone, where Java's minds its neighbours.
    StringBuilder lower = new StringBuilder(path.length());
    path.codePoints().forEach(c -> lower.appendCodePoint(Character.toLowerCase(c)));
    return new EndName(type, lower.toString(), "");
  }

  private static String pathOf(Ref<?> id) {
    String scope =
        id.parent().map(EndName::pathOf).or(() -> id.resourceGroup().map(EndName::part)).orElse("");
    return scope + "/" + part(id.name());
  }

  /** One name of a path, with each generated part in braces. */
  public static String part(String name) {
    return Holes.replace(name, hole -> "{" + RESERVED.replaceFrom(hole.label(), '_') + "}");
  }

  static EndName parse(String text) {
    int colon = text.indexOf(':');
    EndType type = EndType.tagged(text.substring(0, Math.max(colon, 0))).orElse(null);
    List<String> parts = Splitter.on('/').splitToList(text.substring(colon + 1));
    int length = type != null && type.parent().isPresent() ? 3 : 2;
    if (type == null || parts.size() < length || parts.size() > length + 1) {
      throw new InputException("This is no name such as \"nic:group/name\".");
    }
    int first = parts.size() - length;
    return new EndName(
        type, String.join("/", parts.subList(first, parts.size())), first == 0 ? "" : parts.get(0));
  }

  EndName inSubscription(String newSubscription) {
    return new EndName(type, path, newSubscription);
  }

  /** The resource group, then the parent's name if there is a parent, then its own name. */
  public List<String> parts() {
    return Splitter.on('/').splitToList(path);
  }

  public String group() {
    return path.substring(0, path.indexOf('/'));
  }

  public Optional<EndName> parent() {
    return type.parent()
        .map(parent -> new EndName(parent, path.substring(0, path.lastIndexOf('/')), subscription));
  }

  public boolean isGenerated() {
    return isGenerated(path);
  }

  /** Whether a path, or one name of it, has a generated part. */
  public static boolean isGenerated(String part) {
    return part.indexOf('{') >= 0;
  }

  /** Whether the two are the same name for some values of their generated parts. */
  boolean couldBe(EndName other) {
    if (isGenerated() && other.isGenerated()) {
      return pattern(path).equals(pattern(other.path));
    }
    return isGenerated() ? other.path.matches(pattern(path)) : path.matches(pattern(other.path));
  }

  /** A regular expression that is found in its Azure ID, in lower case. */
  public String idPattern() {
    return parts().stream().map(EndName::pattern).collect(joining("/.*/", "/", "$"));
  }

  private static String pattern(String text) {
    return AROUND_HOLES
        .splitToStream(text)
        .map(known -> SPECIAL.matcher(known).replaceAll("\\\\$0"))
        .collect(joining("[^/]*"));
  }

  @Override
  public int compareTo(EndName other) {
    int order = type.compareTo(other.type);
    order = order != 0 ? order : path.compareTo(other.path);
    return order != 0 ? order : subscription.compareTo(other.subscription);
  }

  @Override
  public String toString() {
    return type.tag + ":" + (subscription.isEmpty() ? "" : subscription + "/") + path;
  }
}
