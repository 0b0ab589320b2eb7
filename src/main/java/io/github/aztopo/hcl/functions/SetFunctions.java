package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.value.Type.ANY;
import static io.github.aztopo.hcl.value.Type.UNKNOWN;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import io.github.aztopo.hcl.functions.BuiltIn.Accepts;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.SetOrder;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Type.Kind;
import io.github.aztopo.hcl.value.Unification;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Union, intersection, difference and product. */
final class SetFunctions {
  private static final Type SET = Type.set(ANY);

  private SetFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "setunion" ->
          BuiltIn.of(UNKNOWN, SetFunctions::combine, SET)
              .thenAnyNumberOf(SET)
              .accepting(Accepts.ANY_ELEMENTS);
      case "setintersection" ->
          BuiltIn.of(UNKNOWN, SetFunctions::combine, SET).thenAnyNumberOf(SET);
      case "setsubtract" -> BuiltIn.of(UNKNOWN, SetFunctions::combine, SET, SET);
      case "setproduct" ->
          BuiltIn.of(UNKNOWN, SetFunctions::product, ANY, ANY)
              .thenAnyNumberOf(ANY)
              .accepting(Accepts.ANY_ELEMENTS);
      default -> null;
    };
  }

  static Set<String> identities(Value collection) {
    Set<String> identities = new HashSet<>();
    for (Value element : Values.elementsOf(collection)) {
      identities.add(SetOrder.identity(Sensitive.unmark(element)));
    }
    return identities;
  }

  private static Value combine(Arguments a) {
    List<Type> types = new ArrayList<>();
    for (int i = 0; i < a.size(); i++) {
      a.limits().elements(a.sequence(i).size());
      if (a.sequence(i).size() > 0 || !a.get(i).type().equals(SET)) {
        types.add(a.get(i).type().element());
      }
    }
    Type element = types.isEmpty() ? ANY : Unification.of(types);
    if (element == null) {
      throw new EvaluationException("The sets must have elements of the same type.");
    }
    List<Value> result = new ArrayList<>();
    for (int i = 0; i < a.size(); i++) {
      Value next = Conversion.convert(a.get(i), Type.set(element));
      if (i == 0 || a.function().equals("setunion")) {
        result.addAll(Values.elementsOf(next));
      } else {
        Set<String> members = identities(next);
        boolean dropsMembers = a.function().equals("setsubtract");
        result.removeIf(value -> members.contains(SetOrder.identity(value)) == dropsMembers);
      }
    }
    return Sequence.set(element, result);
  }

  private static Value product(Arguments a) {
    List<List<Value>> factors = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    boolean anySet = false;
    boolean ordered = true;
    long size = 1;
    for (int i = 0; i < a.size(); i++) {
      Sequence list = (Sequence) Conversion.convert(a.sequence(i), Type.list(ANY));
      factors.add(list.elements());
      types.add(list.type().element());
      anySet |= a.sequence(i).is(Kind.SET);
      ordered &= list.isOrdered();
      size = LongMath.saturatedMultiply(size, list.size());
    }
    a.limits().elements(size);
    a.limits().elements(size * a.size());
    List<Value> tuples = new ArrayList<>();
    Lists.cartesianProduct(factors).forEach(one -> tuples.add(Sequence.tuple(List.copyOf(one))));
    return anySet
        ? Sequence.set(Type.tuple(types), tuples)
        : Sequence.list(Type.tuple(types), tuples).orderedIf(ordered);
  }
}
