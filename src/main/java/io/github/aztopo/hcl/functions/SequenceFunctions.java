package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;
import static io.github.aztopo.hcl.value.Type.ANY;
import static io.github.aztopo.hcl.value.Type.BOOL;
import static io.github.aztopo.hcl.value.Type.NUMBER;
import static io.github.aztopo.hcl.value.Type.STRING;
import static io.github.aztopo.hcl.value.Type.UNKNOWN;

import com.google.common.collect.Lists;
import io.github.aztopo.hcl.functions.BuiltIn.Accepts;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Equality;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.SetOrder;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Type.Kind;
import io.github.aztopo.hcl.value.Unification;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.value.Limits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Functions on lists and tuples. */
final class SequenceFunctions {
  private static final Type LIST = Type.list(ANY);
  private static final Type STRINGS = Type.list(STRING);

  private SequenceFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "element" -> moving(SequenceFunctions::element, ANY, NUMBER);
      case "slice" -> moving(SequenceFunctions::slice, ANY, NUMBER, NUMBER);
      case "concat" -> moving(SequenceFunctions::concat, ANY).thenAnyNumberOf(ANY);
      case "flatten" -> moving(SequenceFunctions::flatten, ANY);
      case "reverse" -> moving(SequenceFunctions::reverse, ANY);
      case "chunklist" -> moving(SequenceFunctions::chunklist, LIST, NUMBER);
      case "one" -> moving(SequenceFunctions::one, ANY);
      case "distinct" -> moving(SequenceFunctions::distinct, LIST);
      case "coalescelist" ->
          moving(SequenceFunctions::coalescelist, ANY)
              .thenAnyNumberOf(ANY)
              .accepting(Accepts.ANY_ELEMENTS, Accepts.NULL, Accepts.UNKNOWN);
      case "compact" ->
          BuiltIn.of(STRINGS, SequenceFunctions::compact, STRINGS).accepting(Accepts.PARTLY_KNOWN);
      case "sort" -> BuiltIn.of(STRINGS, SequenceFunctions::sort, STRINGS).accepting(Accepts.HOLES);
      case "contains" ->
          BuiltIn.of(BOOL, SequenceFunctions::contains, ANY, ANY)
              .accepting(Accepts.PARTLY_KNOWN, Accepts.UNKNOWN);
      case "index" ->
          BuiltIn.of(NUMBER, SequenceFunctions::index, ANY, ANY).accepting(Accepts.HOLES);
      case "alltrue", "anytrue" ->
          BuiltIn.of(BOOL, SequenceFunctions::quantify, Type.list(BOOL))
              .accepting(Accepts.PARTLY_KNOWN);
      case "matchkeys" -> moving(SequenceFunctions::matchkeys, LIST, LIST, LIST);
      default -> null;
    };
  }

  private static BuiltIn moving(BuiltIn.Body body, Type... parameters) {
    return BuiltIn.of(UNKNOWN, body, parameters).accepting(Accepts.ANY_ELEMENTS);
  }

  private static Value element(Arguments a) {
    Sequence list = a.list(0);
    require(list.size() > 0, "The list is empty.");
    int index = a.number(1).whole().mod(BigInteger.valueOf(list.size())).intValue();
    return list.isOrdered() ? list.elements().get(index) : a.unknown();
  }

  private static Value slice(Arguments a) {
    Sequence list = a.list(0);
    int start = a.integer(1);
    int end = a.integer(2);
    require(0 <= start && start <= end && end <= list.size(), "The indexes are out of range.");
    a.limits().elements(end - start);
    return list.isOrdered() ? list.with(list.elements().subList(start, end)) : a.unknown();
  }

  private static Value concat(Arguments a) {
    List<Value> elements = new ArrayList<>();
    boolean ordered = true;
    boolean lists = true;
    for (int i = 0; i < a.size(); i++) {
      Sequence next = a.list(i);
      a.limits().elements(next.size());
      elements.addAll(next.elements());
      ordered &= next.isOrdered();
      lists &= next.is(Kind.LIST);
    }
    Type shared = lists ? Unification.of(Values.typesOf(a.values())) : null;
    if (shared == null) {
      return Sequence.tuple(elements).orderedIf(ordered);
    }
    elements.replaceAll(element -> Conversion.convert(element, shared.element()));
    return Sequence.list(shared.element(), elements).orderedIf(ordered);
  }

  private static Value flatten(Arguments a) {
    Flattening flattening = new Flattening(a.limits());
    flattening.add(a.sequence(0));
    return Sensitive.markIf(
        flattening.sensitive,
        flattening.known
            ? Sequence.tuple(flattening.elements).orderedIf(flattening.ordered)
            : a.unknown());
  }

  private static final class Flattening {
    private final Limits limits;
    private final List<Value> elements = new ArrayList<>();
    private boolean known = true;
    private boolean ordered = true;
    private boolean sensitive;

    Flattening(Limits limits) {
      this.limits = limits;
    }

    void add(Sequence sequence) {
      limits.elements(sequence.size());
      ordered &= sequence.isOrdered();
      for (Value element : sequence.elements()) {
        Value plain = Sensitive.unmark(element);
        if (plain instanceof Sequence inner) {
          sensitive |= element instanceof Sensitive;
          add(inner);
        } else {
          Kind kind = plain instanceof Unknown ? plain.type().kind() : Kind.STRING;
          known &= !Set.of(Kind.UNKNOWN, Kind.ANY, Kind.LIST, Kind.SET, Kind.TUPLE).contains(kind);
          elements.add(element);
        }
      }
    }
  }

  private static Value reverse(Arguments a) {
    Sequence sequence = a.sequence(0);
    a.limits().elements(sequence.size());
    Sequence list =
        sequence.is(Kind.SET) ? (Sequence) Conversion.convert(sequence, LIST) : sequence;
    return list.with(Lists.reverse(list.elements()));
  }

  private static Value chunklist(Arguments a) {
    Sequence list = a.list(0);
    int size = a.integer(1);
    require(size >= 0, "The size must not be negative.");
    a.limits().elements(list.size());
    List<List<Value>> chunks =
        Lists.partition(list.elements(), size == 0 ? Integer.MAX_VALUE : size);
    return list.isOrdered()
        ? Sequence.list(list.type(), List.copyOf(Lists.transform(chunks, list::with)))
        : a.unknown();
  }

  private static Value one(Arguments a) {
    Sequence sequence = a.sequence(0);
    if (!sequence.hasCertainSize()) {
      return a.unknown();
    }
    require(sequence.size() <= 1, "There is more than one element.");
    return sequence.size() == 1
        ? sequence.elements().get(0)
        : new Null(sequence.is(Kind.TUPLE) ? ANY : sequence.type().element());
  }

  private static Value distinct(Arguments a) {
    Sequence list = a.list(0);
    a.limits().elements(list.size());
    Set<String> seen = new HashSet<>();
    List<Value> kept = new ArrayList<>();
    for (Value element : list.elements()) {
      if (seen.add(SetOrder.identity(element))) {
        kept.add(element);
      }
    }
    boolean certain =
        !list.holds(Contents.UNKNOWN | Contents.HOLES)
            || (Sensitive.unmark(Sequence.set(list.type().element(), kept)) instanceof Sequence set
                && set.isOrdered());
    return Sensitive.markIf(
        list.holds(Contents.SENSITIVE), certain ? list.with(kept) : a.unknown());
  }

  private static Value coalescelist(Arguments a) {
    for (int i = 0; i < a.size(); i++) {
      Kind kind = a.get(i).type().kind();
      if (!(a.get(i) instanceof Unknown) && kind != Kind.LIST && kind != Kind.TUPLE) {
        throw a.wrong(i, "a list or tuple");
      }
    }
    for (Value value : a.values()) {
      if (value instanceof Unknown) {
        return a.unknown();
      }
      if (value instanceof Sequence list && list.size() > 0) {
        return list;
      }
    }
    throw new EvaluationException("Every argument is empty.");
  }

  private static Value compact(Arguments a) {
    a.limits().elements(a.list(0).size());
    List<Value> kept = new ArrayList<>();
    for (Value element : a.list(0).elements()) {
      if (element instanceof Unknown
          || (element instanceof Text text && text.isEmpty().isEmpty())) {
        return a.unknown();
      }
      if (element instanceof Text text && !text.value().isEmpty()) {
        kept.add(element);
      }
    }
    return a.list(0).with(kept);
  }

  private static Value sort(Arguments a) {
    a.limits().elements(a.list(0).size());
    List<String> sorted = new ArrayList<>(StringFunctions.strings(a.list(0)));
    sorted.sort(Text.ORDER);
    return Sequence.ofStrings(sorted)
        .orderedIf(!a.get(0).holds(Contents.HOLES) || Text.orderIsCertain(sorted));
  }

  private static Value contains(Arguments a) {
    if (a.get(0) instanceof Unknown) {
      return a.unknown();
    }
    boolean certain = true;
    for (Value element : a.sequence(0).elements()) {
      Optional<Boolean> equal = Equality.of(element, a.get(1));
      if (equal.orElse(false)) {
        return Bool.TRUE;
      }
      certain &= equal.isPresent();
    }
    return certain ? Bool.FALSE : a.unknown();
  }

  private static Value index(Arguments a) {
    List<Value> elements = a.list(0).elements();
    for (int i = 0; i < elements.size(); i++) {
      Optional<Boolean> equal = Equality.of(elements.get(i), a.get(1));
      if (equal.orElse(true)) {
        return equal.isPresent() ? Real.of(i) : a.unknown();
      }
    }
    throw new EvaluationException("The value is not in the list.");
  }

  private static Value quantify(Arguments a) {
    boolean decisive = a.function().equals("anytrue");
    for (Value element : a.list(0).elements()) {
      if (!(element instanceof Unknown) && (element == Bool.TRUE) == decisive) {
        return Bool.of(decisive);
      }
    }
    return a.get(0).holds(Contents.UNKNOWN) ? a.unknown() : Bool.of(!decisive);
  }

  private static Value matchkeys(Arguments a) {
    Type shared = Unification.of(List.of(a.get(1).type(), a.get(2).type()));
    if (shared == null) {
      throw new EvaluationException("The keys and the search set must have the same type.");
    }
    require(a.list(0).size() == a.list(1).size(), "There must be as many keys as values.");
    int open = ~Contents.SENSITIVE;
    if (!a.list(0).isOrdered() || a.get(1).holds(open) || a.get(2).holds(open)) {
      return a.unknown();
    }
    Set<String> wanted = SetFunctions.identities(Conversion.convert(a.get(2), shared));
    List<Value> keys = Values.elementsOf(Conversion.convert(a.get(1), shared));
    List<Value> matched = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      if (wanted.contains(SetOrder.identity(Sensitive.unmark(keys.get(i))))) {
        matched.add(a.list(0).elements().get(i));
      }
    }
    return Sensitive.markIf(
        a.get(1).holds(Contents.SENSITIVE) || a.get(2).holds(Contents.SENSITIVE),
        a.list(0).with(matched));
  }
}
