package io.github.aztopo.hcl.value;

import com.google.common.collect.Lists;
import io.github.aztopo.hcl.value.Type.Kind;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list, set or tuple. It takes over the Java list that it is given. */
public final class Sequence implements Value {
  public static final Sequence EMPTY = tuple(List.of());

  private final Kind kind;
  private final List<Value> elements;
  private final boolean ordered;
  private final Contents contents;
  private @Nullable Type type;

  private Sequence(
      Kind kind, @Nullable Type type, List<? extends Value> elements, boolean ordered) {
    this.kind = kind;
    this.type = type;
    this.elements = Collections.unmodifiableList(elements);
    this.ordered = ordered || elements.size() < 2;
    this.contents = Contents.of(this.elements, this.ordered ? 0 : Contents.UNORDERED);
  }

  public static Sequence tuple(List<? extends Value> elements) {
    return new Sequence(Kind.TUPLE, null, elements, true);
  }

  /** A list of elements that have this type already. */
  public static Sequence list(Type element, List<? extends Value> elements) {
    return new Sequence(Kind.LIST, Type.list(element), elements, true);
  }

  public static Sequence ofStrings(List<String> strings) {
    return list(Type.STRING, List.copyOf(Lists.transform(strings, Text::of)));
  }

  /** A set of elements that have this type already. It is sensitive as a whole if any part is. */
  public static Value set(Type element, List<? extends Value> elements) {
    Sequence all = tuple(elements);
    List<Value> unmarked = ((Sequence) Sensitive.unmarkDeep(all)).elements;
    List<Value> sorted = SetOrder.sortDistinct(unmarked);
    return Sensitive.markIf(
        all.holds(Contents.SENSITIVE),
        new Sequence(Kind.SET, Type.set(element), sorted, SetOrder.isCertain(sorted)));
  }

  /** One of the same kind and element type, with other elements. A set's must stay in order. */
  public Sequence with(List<? extends Value> others) {
    return new Sequence(kind, kind == Kind.TUPLE ? null : type, others, ordered);
  }

  /** This one, but in an unknown order unless the condition holds. */
  public Sequence orderedIf(boolean condition) {
    return condition ? this : new Sequence(kind, type, elements, false);
  }

  /** Whether each element's position is certain. */
  public boolean isOrdered() {
    return ordered;
  }

  /** Whether its size is certain. The unknown elements of a set may turn out to be one. */
  public boolean hasCertainSize() {
    return ordered || kind != Kind.SET || !type().element().isPrimitive();
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public List<Value> elements() {
    return elements;
  }

  public int size() {
    return elements.size();
  }

  @Override
  public Type type() {
    if (type == null) {
      type = Type.tuple(Values.typesOf(elements));
    }
    return type;
  }

  @Override
  public Contents contents() {
    return contents;
  }
}
