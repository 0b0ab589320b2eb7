package io.github.aztopo.arm;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ValueType;
import io.github.aztopo.value.Table;

/** The JSON object in which Azure holds one type of resource or nested value. */
@SuppressWarnings("CanIgnoreReturnValueSuggester") // A declaration is one chain of calls.
final class Body<R> extends Table<R, Body<R>> {
  private ImmutableList<String> details = ImmutableList.of();

  private Body(ValueType<R> type) {
    super(type);
  }

  static <R extends Resource> Body<R> body(ResourceType<R> type) {
    Body<R> body = new Body<>(type);
    if (type.isLocated()) {
      body.bind("location", Resource.REGION);
    }
    return type.isTagged() ? body.bind("tags", Resource.TAGS) : body;
  }

  /** The object for the nested value of an attribute. */
  static <V> Body<V> object(Attribute<?, V> holder) {
    return new Body<>(nestedType(holder));
  }

  /** The object for each nested value of an attribute. */
  static <V> Body<V> objects(Attribute<?, ImmutableList<V>> holder) {
    return new Body<>(nestedType(holder));
  }

  @Override
  protected Body<R> self() {
    return this;
  }

  /** It can be exported alone. Flattened, it has one of these fields unless it is a summary. */
  Body<R> alone(String... fields) {
    details = ImmutableList.copyOf(fields);
    return this;
  }

  /** Empty if it is read only as part of its parent. */
  ImmutableList<String> details() {
    return details;
  }
}
