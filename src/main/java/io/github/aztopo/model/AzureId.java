package io.github.aztopo.model;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The full ID of any Azure resource, whether or not aztopo models its type. It is compared without
 * letter case and printed as written.
 *
 * <pre>{@code
 * AzureId.tryParse(endpoint.resourceId().get()).get().type();  // microsoft.web/sites
 * }</pre>
 */
public final class AzureId {
  private final List<String> segments;

  private AzureId(List<String> segments) {
    this.segments = segments;
  }

  /** Empty unless the text is pairs of a type and a name, from a subscription or provider down. */
  public static Optional<AzureId> tryParse(String text) {
    List<String> segments = Splitter.on('/').omitEmptyStrings().splitToList(text);
    boolean valid =
        text.startsWith("/")
            && !segments.isEmpty()
            && segments.size() % 2 == 0
            && List.of("subscriptions", "providers").contains(Names.fold(segments.get(0)));
    return valid ? Optional.of(new AzureId(segments)) : Optional.empty();
  }

  /** Its type in lower case, such as {@code microsoft.network/loadbalancers/probes}. */
  public String type() {
    List<String> type = new ArrayList<>();
    for (int i = 0; i < segments.size(); i += 2) {
      boolean provider = isProvider(i);
      if (provider) {
        type.clear();
      }
      type.add(segments.get(provider ? i + 1 : i));
    }
    return Names.fold(String.join("/", type));
  }

  /** Its own name. */
  public String name() {
    return segments.get(segments.size() - 1);
  }

  /** What it lies in: a resource, a resource group or a subscription. */
  public Optional<AzureId> parent() {
    int end = segments.size() - 2;
    end -= end >= 2 && isProvider(end - 2) ? 2 : 0;
    return end == 0 ? Optional.empty() : Optional.of(new AzureId(segments.subList(0, end)));
  }

  /** The same as a reference, if its type is modelled. */
  public Optional<Ref<?>> ref() {
    return Ref.tryParseId(toString());
  }

  private boolean isProvider(int index) {
    return Ascii.equalsIgnoreCase(segments.get(index), "providers");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AzureId that
        && Names.fold(toString()).equals(Names.fold(that.toString()));
  }

  @Override
  public int hashCode() {
    return Names.fold(toString()).hashCode();
  }

  @Override
  public String toString() {
    return "/" + String.join("/", segments);
  }
}
