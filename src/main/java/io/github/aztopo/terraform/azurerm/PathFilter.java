package io.github.aztopo.terraform.azurerm;

import com.google.common.base.Splitter;
import io.github.aztopo.value.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets through the attributes at some paths. No other, such as a password, is ever held. */
final class PathFilter implements Node.Filter {
  private final Map<String, PathFilter> fields = new HashMap<>();

  static PathFilter of(Stream<String> paths) {
    PathFilter root = new PathFilter();
    paths.forEach(
        path -> {
          PathFilter filter = root;
          // Jackson interns field names, so that interned ones compare at once.
          for (String name : Splitter.on('.').split(path)) {
            filter = filter.fields.computeIfAbsent(name.intern(), unused -> new PathFilter());
          }
        });
    return root;
  }

  @Override
  public Node.@Nullable Filter inside(String field) {
    PathFilter inner = fields.get(field);
    return inner != null && field.equals("tags") ? Node.Filter.ALL : inner;
  }

  /** The names let through inside these blocks. */
  Set<String> namesAt(List<String> blocks) {
    PathFilter inner = blocks.isEmpty() ? this : fields.get(blocks.get(0));
    if (inner == null) {
      return Set.of();
    }
    return blocks.isEmpty() ? fields.keySet() : inner.namesAt(blocks.subList(1, blocks.size()));
  }
}
