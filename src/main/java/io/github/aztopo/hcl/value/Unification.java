package io.github.aztopo.hcl.value;

import com.google.common.collect.Lists;
import io.github.aztopo.hcl.value.Type.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the one type that several values can take, as a conditional or {@code tolist} must. */
public final class Unification {
  private Unification() {}

  /** The type that all of these convert to, or null if there is none. */
  public static @Nullable Type of(Collection<Type> all) {
    Set<Type> distinct = new LinkedHashSet<>(all);
    if (distinct.size() > 1) {
      distinct.remove(Type.UNKNOWN);
    }
    List<Type> types = new ArrayList<>(distinct);
    if (types.size() < 2) {
      return types.isEmpty() ? null : types.get(0);
    }
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    types.forEach(type -> kinds.add(type.kind()));
    boolean hasAny = kinds.remove(Kind.ANY);
    if (kinds.contains(Kind.OPAQUE)) {
      return Set.of(Kind.OPAQUE, Kind.OBJECT, Kind.MAP).containsAll(kinds) ? Type.OPAQUE : null;
    }
    Kind first = kinds.iterator().next();
    if (kinds.size() == 1 && types.stream().noneMatch(Type::isPrimitive)) {
      return hasAny ? Type.ANY : ofOneKind(first, types);
    }
    Type merged = null;
    if (kinds.equals(Set.of(Kind.MAP, Kind.OBJECT))) {
      merged = withCollections(Kind.OBJECT, Kind.MAP, types);
    } else if (kinds.equals(Set.of(Kind.LIST, Kind.TUPLE))) {
      merged = withCollections(Kind.TUPLE, Kind.LIST, types);
    } else if (kinds.contains(Kind.OBJECT) && kinds.contains(Kind.TUPLE)) {
      return null;
    }
    return merged != null ? merged : mostGeneral(types);
  }

  /** Tuples and objects of one shape unify member by member, and others become collections. */
  private static @Nullable Type ofOneKind(Kind kind, List<Type> types) {
    Kind collection = kind == Kind.TUPLE ? Kind.LIST : kind == Kind.OBJECT ? Kind.MAP : kind;
    Type model = types.get(0);
    if (collection == kind || !types.stream().allMatch(type -> haveOneShape(type, model))) {
      return asCollection(collection, types);
    }
    List<Type> members = new ArrayList<>();
    for (int i = 0; i < model.members().size(); i++) {
      int index = i;
      Type member = of(Lists.transform(types, type -> type.members().get(index)));
      if (member == null) {
        return null;
      }
      members.add(member);
    }
    return kind == Kind.TUPLE ? Type.tuple(members) : Type.object(model.names(), members);
  }

  private static @Nullable Type asCollection(Kind kind, List<Type> types) {
    List<Type> members = new ArrayList<>();
    types.forEach(type -> members.addAll(type.members()));
    Type element = of(members);
    Type collection = element == null ? null : Type.collection(kind, element);
    return collection != null && allConvert(types, collection) ? collection : null;
  }

  /** Turns the tuples among lists, or the objects among maps, into collections first. */
  private static @Nullable Type withCollections(Kind structure, Kind collection, List<Type> types) {
    Type replacement =
        asCollection(collection, types.stream().filter(type -> type.is(structure)).toList());
    Type unified =
        replacement == null
            ? null
            : of(Lists.transform(types, type -> type.is(structure) ? replacement : type));
    return unified != null && unified.is(collection) ? unified : null;
  }

  /** The first of the types that all convert to, trying the more general ones first. */
  private static @Nullable Type mostGeneral(List<Type> types) {
    List<Type> candidates = new ArrayList<>(types);
    while (!candidates.isEmpty()) {
      Type best = candidates.get(0);
      for (Type candidate : candidates) {
        best = preference(candidate, best) < 0 ? candidate : best;
      }
      if (allConvert(types, best)) {
        return best;
      }
      candidates.remove(best);
    }
    return null;
  }

  /** Negative if the first is the more general, and zero if neither is. */
  private static int preference(Type left, Type right) {
    if (left.kind() != right.kind()) {
      return Integer.compare(rank(left), rank(right));
    }
    boolean leftWins = false;
    boolean rightWins = false;
    for (int i = 0; haveOneShape(left, right) && i < left.members().size(); i++) {
      int member = preference(left.members().get(i), right.members().get(i));
      leftWins |= member < 0;
      rightWins |= member > 0;
    }
    return Boolean.compare(rightWins, leftWins);
  }

  private static int rank(Type type) {
    return switch (type.kind()) {
      case STRING, LIST, MAP -> 0;
      case NUMBER, BOOL, TUPLE, OBJECT -> 1;
      case SET -> 2;
      case ANY, UNKNOWN, OPAQUE -> 3;
    };
  }

  private static boolean haveOneShape(Type left, Type right) {
    return left.members().size() == right.members().size() && left.names().equals(right.names());
  }

  private static boolean allConvert(List<Type> types, Type target) {
    for (Type type : types) {
      if (!Conversion.isPossible(type, target)) {
        return false;
      }
    }
    return true;
  }
}
