package io.github.aztopo.value;

import com.google.common.collect.Sets;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Tagged;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Merges a partial body into a resource: objects by field, and inline children by name. */
public final class Patch {
  private Patch() {}

  /** The resource with the attributes that the body sets. The table is that of its type. */
  public static <R> Resource apply(Table<R, ?> table, Resource resource, Fields body) {
    Resource patched = resource;
    for (Binding<R> binding : table.bindings()) {
      if (binding.paths().stream().anyMatch(path -> body.peek(path) != null)) {
        patched = apply(binding, patched, body.apart());
      }
    }
    return patched;
  }

  private static <R> Resource apply(Binding<R> binding, Resource resource, Fields body) {
    Attribute<? super R, ?> attribute = binding.attribute();
    Resource.Builder builder = resource.toBuilder();
    if (attribute.childType().isPresent()) {
      @SuppressWarnings("unchecked") // The binding is one of its type's.
      List<?> before = attribute.elements((R) resource);
      attribute.setElements(builder, mergeChildren(binding, before, body));
    } else if (attribute == Resource.TAGS) {
      body.map(binding.path()).forEach(((Tagged.Builder<?>) builder)::putTag);
    } else if (binding.nested().isPresent()) {
      // Only a part of the value may be given, and its defaults would pass for the rest.
      body.unknown();
    } else {
      builder.unknownAttributes(
          Sets.difference(resource.unknownAttributes(), Set.of(attribute.name())));
      if (attribute.form() == Attribute.Form.LIST || attribute.form() == Attribute.Form.OPTIONAL) {
        attribute.setElements(builder, List.of());
      }
      binding.read(body, builder);
    }
    if (body.metUnknown()) {
      builder.addUnknownAttribute(attribute.name());
    }
    return builder.build();
  }

  private static List<Resource> mergeChildren(Binding<?> binding, List<?> before, Fields body) {
    Table<?, ?> table = binding.nested().orElseThrow();
    Map<Ref<?>, Resource> merged = new LinkedHashMap<>();
    before.forEach(child -> merged.put(((Resource) child).id(), (Resource) child));
    for (Fields child : body.each(binding.path(), table::named)) {
      merged.compute(
          child.owner(),
          (id, old) -> old == null ? table.read(child).build() : apply(table, old, child));
    }
    return List.copyOf(merged.values());
  }
}
