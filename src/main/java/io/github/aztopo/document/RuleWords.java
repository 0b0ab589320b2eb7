package io.github.aztopo.document;

import static java.util.Comparator.comparing;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import io.github.aztopo.model.Resource;
import io.github.aztopo.rules.RuleLanguage;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The words of a rule file. They are the static methods of {@link RuleLanguage}, so that a method
 * added there is at once a word here and in the JSON Schema.
 */
final class RuleWords {
  private static final ImmutableList<Class<?>> VOCABULARIES = ImmutableList.of(RuleLanguage.class);

  private static final ImmutableList<Method> ALL =
      VOCABULARIES.stream()
          .flatMap(vocabulary -> Arrays.stream(vocabulary.getDeclaredMethods()))
          .filter(method -> Modifier.isPublic(method.getModifiers()) && !takesCode(method))
          .sorted(
              comparing(Method::getName)
                  .thenComparing(Method::getParameterCount)
                  .thenComparing(Method::toString))
          .collect(ImmutableList.toImmutableList());

  private RuleWords() {}

  private static boolean takesCode(Method method) {
    return Arrays.stream(method.getParameterTypes())
        .anyMatch(type -> type.getPackageName().equals("java.util.function"));
  }

  /** Each word that gives a value of a class, with its overloads. */
  static ImmutableListMultimap<String, Method> giving(Class<?> type) {
    return Multimaps.index(
        ALL.stream().filter(word -> type.isAssignableFrom(word.getReturnType())).toList(),
        Method::getName);
  }

  /** The class of resource in a word's {@code Selection<T>} or {@code Condition<T>}. */
  static Class<?> resourceClass(Method word) {
    return word.getGenericReturnType() instanceof ParameterizedType generic
            && generic.getActualTypeArguments()[0] instanceof Class<?> type
        ? type
        : Resource.class;
  }

  static boolean takes(Method word, int arguments) {
    return word.isVarArgs()
        ? arguments >= word.getParameterCount() - 1
        : arguments == word.getParameterCount();
  }

  /** The class of an argument, counting each of a variable number. */
  static Class<?> argumentType(Method word, int index) {
    int last = word.getParameterCount() - 1;
    Class<?> type = word.getParameterTypes()[Math.min(index, last)];
    return word.isVarArgs() && index >= last ? type.getComponentType() : type;
  }

  /** Calls a word with the arguments that it {@link #takes}. */
  static Object call(Method word, List<Object> arguments) {
    Object[] packed = Arrays.copyOf(arguments.toArray(), word.getParameterCount());
    if (word.isVarArgs()) {
      int fixed = word.getParameterCount() - 1;
      packed[fixed] = Array.newInstance(argumentType(word, fixed), arguments.size() - fixed);
      for (int i = fixed; i < arguments.size(); i++) {
        Array.set(packed[fixed], i - fixed, arguments.get(i));
      }
    }
    try {
      return word.invoke(null, packed);
    } catch (InvocationTargetException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw new LinkageError(word + " throws a checked exception.", e);
    } catch (IllegalAccessException e) {
      throw new LinkageError(word + " is not public.", e);
    }
  }
}
