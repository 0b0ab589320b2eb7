package io.github.aztopo.value;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.ValueBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where one format keeps one attribute, and how to read it. A {@link Table} fills it in.
 *
 * @param <R> the class that has the attribute
 */
public final class Binding<R> {
  private final Attribute<? super R, ?> attribute;
  private final String path;
  private final @Nullable Table<?, ?> nested;
  final List<String> otherPaths = new ArrayList<>();
  @Nullable String formerPath;
  @Nullable Function<Fields, List<?>> custom;
  // Where the format keeps more items of the same list.
  @Nullable Binding<R> continuation;
  boolean continues;
  boolean required;
  boolean zeroIsUnset;
  boolean keepsHoles;
  boolean uncertain;
  boolean onlyInResponses;

  Binding(Attribute<? super R, ?> attribute, String path, @Nullable Table<?, ?> nested) {
    this.attribute = attribute;
    this.path = path;
    this.nested = nested;
    this.required = attribute.form() == Attribute.Form.REQUIRED;
  }

  /** The attribute. */
  public Attribute<? super R, ?> attribute() {
    return attribute;
  }

  /** Where the format keeps it. Empty if it has no field of its own. */
  public String path() {
    return path;
  }

  /** Every path that is read for it. */
  public List<String> paths() {
    return Stream.concat(Stream.of(path, formerPath), otherPaths.stream())
        .filter(each -> each != null && !each.isEmpty())
        .toList();
  }

  /** The name that older versions of the format have for it. */
  public Optional<String> formerPath() {
    return Optional.ofNullable(formerPath);
  }

  /** The table of the values or inline children that it holds. */
  public Optional<Table<?, ?>> nested() {
    return Optional.ofNullable(nested);
  }

  /** Sets the attribute, or says that it is unknown. False if its owner cannot be built. */
  @CanIgnoreReturnValue
  boolean read(Fields owner, ValueBuilder builder) {
    if (continues || (onlyInResponses && owner.dialect().isRequest())) {
      return true;
    }
    Fields fields = owner.apart();
    List<?> elements = elements(fields);
    if (continuation != null) {
      elements =
          ImmutableList.builder().addAll(elements).addAll(continuation.elements(fields)).build();
    }
    if (!elements.isEmpty()) {
      attribute.setElements(builder, elements);
    } else if (attribute.form() == Attribute.Form.REQUIRED && !fields.metUnknown()) {
      fields.missing(path);
    }
    if (!fields.metUnknown()) {
      return true;
    }
    if (builder instanceof Resource.Builder resource && !elements.isEmpty()) {
      resource.addUnknownAttribute(attribute.name());
    } else if (builder instanceof Resource.Builder) {
      attribute.setUnknown(builder);
    } else {
      // A nested value has no record of its own: the attribute that holds it is unknown.
      owner.unknown();
      return !elements.isEmpty() || attribute.form() != Attribute.Form.REQUIRED;
    }
    return true;
  }

  private List<?> elements(Fields fields) {
    String at = currentPath(fields);
    if (required && !at.isEmpty() && fields.peek(at) == null) {
      return listOf(fields.missing(at));
    }
    if (custom != null) {
      return custom.apply(fields);
    }
    if (nested != null) {
      List<?> all = nested.readEach(fields, at);
      return attribute.form() == Attribute.Form.LIST || all.isEmpty() ? all : all.subList(0, 1);
    }
    ResourceType<?> target = attribute.target().orElse(null);
    if (attribute.form() == Attribute.Form.LIST) {
      if (target != null) {
        return fields.links(at, target);
      }
      return keepsHoles ? fields.names(at) : fields.parseEach(at, this::parse);
    }
    if (target != null) {
      boolean mayBeNone =
          uncertain
              || (attribute.form() == Attribute.Form.OPTIONAL && fields.dialect().describes());
      return listOf(mayBeNone ? fields.uncertainLink(at, target) : fields.link(at, target));
    }
    return listOf(single(fields, at));
  }

  /** The one of an attribute's two names that tells its value. */
  private String currentPath(Fields fields) {
    boolean useFormer =
        formerPath != null
            && (!fields.has(path) || fields.isUnknown(path))
            && fields.has(formerPath)
            && !(fields.dialect().describes() && fields.isUnknown(formerPath));
    return useFormer && formerPath != null ? formerPath : path;
  }

  private Optional<?> single(Fields fields, String at) {
    Class<?> type = attribute.elementType();
    if (type == Integer.class) {
      return zeroIsUnset ? fields.nonZero(at) : fields.integer(at);
    } else if (type == Boolean.class) {
      return fields.flag(at);
    } else if (type == Sku.class) {
      return Optional.of(fields.choice(at, Sku.class).orElse(Sku.UNKNOWN));
    } else if (type.isEnum()) {
      return fields.choice(at, type);
    } else if (type == Region.class) {
      return fields.region(at);
    } else if (type == Map.class) {
      return Optional.of(fields.map(at)).filter(entries -> !entries.isEmpty());
    } else if (type == Long.class) {
      return fields.integer(at).map(Integer::longValue);
    }
    return keepsHoles ? fields.name(at) : fields.parse(at, this::parse);
  }

  private Object parse(String text) {
    Class<?> type = attribute.elementType();
    if (type == Cidr.class) {
      return Cidr.parse(text);
    } else if (type == IpAddress.class) {
      return IpAddress.parse(text);
    }
    checkState(type == String.class, "\"%s\" needs a reader of its own.", attribute);
    return text;
  }

  static List<?> listOf(Optional<?> value) {
    return value.isPresent() ? List.of(value.get()) : List.of();
  }
}
