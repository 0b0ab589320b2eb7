package io.github.aztopo.rules;

import static com.google.common.base.Preconditions.checkArgument;

import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Glob;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import io.github.aztopo.unknown.UnknownReads;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The conditions on a resource's name or on any one attribute. Each states the value found. */
final class AttributeConditions {
  private AttributeConditions() {}

  static Condition<Resource> nameMatching(String regex) {
    Pattern pattern;
    try {
      pattern = Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new InputException(
          "\""
              + regex
              + "\" is not a regular expression: "
              + e.getDescription()
              + ". For a glob, use beNamed.");
    }
    return Condition.builtIn(
        "have a name matching " + regex,
        topology ->
            resource ->
                Holes.in(resource.name())
                    ? Observation.unknown("its name is generated")
                    : Observation.of(
                        pattern.matcher(resource.name()).matches(),
                        "it is named " + resource.name()));
  }

  static <T extends Resource, V> Condition<T> meeting(
      Attribute<T, V> attribute, String description, Predicate<? super V> test) {
    return on(
        attribute,
        description,
        resource ->
            UnknownReads.watch(
                () -> Verdict.of(test.test(attribute.get(resource))), read -> Verdict.UNKNOWN));
  }

  static <T extends Resource> Condition<T> oneOf(Attribute<T, ?> attribute, List<Object> allowed) {
    checkArgument(
        attribute.form() != Attribute.Form.MAP
            && attribute.nestedType().isEmpty()
            && attribute.childType().isEmpty(),
        "\"%s\" has parts, so no one value can be compared with it.",
        attribute);
    List<String> texts =
        allowed.stream().map(value -> spelling(attribute, value.toString())).toList();
    List<Glob> globs = texts.stream().map(Glob::of).toList();
    return on(
        attribute,
        String.join(" or ", texts),
        resource -> {
          List<?> values = attribute.elements(resource);
          Verdict all = Verdict.of(!values.isEmpty());
          for (Object value : values) {
            all = all.and(fitsAny(value, globs));
          }
          return all;
        });
  }

  /**
   * A value that the attribute cannot have is refused: a rule that forbids it would always pass.
   */
  private static String spelling(Attribute<?, ?> attribute, String text) {
    Class<?> type = attribute.elementType();
    List<String> choices =
        type.isEnum()
            ? Arrays.stream(type.getEnumConstants()).map(Object::toString).toList()
            : type == Boolean.class ? List.of("true", "false") : List.of();
    if (!choices.isEmpty() && choices.stream().noneMatch(Glob.of(text)::matches)) {
      throw new InputException(
          "\"" + attribute + "\" is never " + text + "." + Names.suggest(text, choices));
    }
    if (isNumeric(attribute) && !text.matches("-?[0-9*]+")) {
      throw new InputException("\"" + attribute + "\" is a whole number, not " + text + ".");
    }
    return type == Region.class && !text.contains("*") ? Region.of(text).name() : text;
  }

  private static Verdict fitsAny(Object value, List<Glob> globs) {
    List<String> spellings =
        value instanceof Ref<?> id
            ? List.of(id.name(), id.shortPath(), id.toString(), id.text())
            : List.of(value.toString());
    Verdict any = Verdict.NO;
    for (Glob glob : globs) {
      for (String text : spellings) {
        any = any.or(glob.test(text).map(Verdict::of).orElse(Verdict.UNKNOWN));
      }
    }
    return any;
  }

  static <T extends Resource> Condition<T> numeric(
      Attribute<T, ?> attribute, String description, LongPredicate test) {
    checkArgument(isNumeric(attribute), "\"%s\" is not a number.", attribute);
    return on(
        attribute,
        description,
        resource -> {
          List<?> values = attribute.elements(resource);
          return Verdict.of(
              !values.isEmpty()
                  && values.stream().allMatch(it -> test.test(((Number) it).longValue())));
        });
  }

  private static boolean isNumeric(Attribute<?, ?> attribute) {
    return Number.class.isAssignableFrom(attribute.elementType());
  }

  private static <T extends Resource> Condition<T> on(
      Attribute<T, ?> attribute, String description, Function<T, Verdict> test) {
    return Condition.<T>builtIn(
            "have " + attribute + " " + description,
            topology ->
                resource -> {
                  Verdict verdict =
                      attribute.isKnown(resource) ? test.apply(resource) : Verdict.UNKNOWN;
                  return verdict == Verdict.UNKNOWN
                      ? Observation.unknown("the input does not tell its " + attribute)
                      : new Observation(verdict, describe(attribute, resource, topology));
                })
        .onlyFor(type -> type.attributes().contains(attribute));
  }

  private static <T> String describe(Attribute<T, ?> attribute, T resource, Topology topology) {
    List<?> values = attribute.elements(resource);
    return values.isEmpty()
        ? "it has no " + attribute
        : "it has "
            + attribute
            + " "
            + Names.list(
                values.stream()
                    .map(
                        it ->
                            it instanceof Resource child
                                ? child.name()
                                : it instanceof Ref<?> id ? topology.displayName(id) : it)
                    .toList());
  }
}
