package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.Elements;
import io.github.aztopo.hcl.Scope;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.Index;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The instances that a block's {@code count} or {@code for_each} asks for. */
final class Repetition {
  /**
   * Why it is not certain that an instance exists.
   *
   * @param subject such as "Its count"
   */
  record Doubt(String subject, Cause cause) {}

  /**
   * One instance. If the repetition is unknown there is one, with a doubt, that stands for them
   * all.
   *
   * @param scope the module's scope, with {@code count} or {@code each}
   */
  record Element(Optional<Index> index, Scope scope, @Nullable Doubt doubt) {}

  private enum Kind {
    SINGLE,
    COUNT,
    FOR_EACH
  }

  private final Kind kind;
  private final Scope scope;
  private final int size;
  private final @Nullable Elements each;
  private final @Nullable Cause unknown;

  private Repetition(
      Kind kind, Scope scope, int size, @Nullable Elements each, @Nullable Cause unknown) {
    this.kind = kind;
    this.scope = scope;
    this.size = size;
    this.each = each;
    this.unknown = unknown;
  }

  static boolean isRepeated(Block block) {
    return block.body().argument("count").isPresent()
        || block.body().argument("for_each").isPresent();
  }

  static Repetition of(Block block, Scope scope, Configuration configuration) {
    Optional<Expression> count = block.body().argument("count");
    Optional<Expression> forEach = block.body().argument("for_each");
    Kind kind = count.isPresent() ? Kind.COUNT : forEach.isPresent() ? Kind.FOR_EACH : Kind.SINGLE;
    Expression expression = count.or(() -> forEach).or(() -> enabled(block)).orElse(null);
    if (expression == null) {
      return new Repetition(kind, scope, 1, null, null);
    }
    try {
      Value value = configuration.evaluate(expression, scope);
      return kind == Kind.FOR_EACH
          ? forEach(value, scope)
          : counted(kind, Sensitive.unmark(value), scope);
    } catch (EvaluationException e) {
      return unknown(kind, scope, Unknown.failed(e.at(expression.place()).getMessage()));
    }
  }

  /** OpenTofu's switch for a single instance. */
  private static Optional<Expression> enabled(Block block) {
    Body body = block.body().withBlocks(name -> name.equals("lifecycle") ? 0 : Body.NOT_A_BLOCK);
    for (Block lifecycle : body.blocks("lifecycle")) {
      return lifecycle.body().argument("enabled");
    }
    return Optional.empty();
  }

  private static Repetition counted(Kind kind, Value given, Scope scope) {
    Value value = Conversion.convert(given, kind == Kind.COUNT ? Type.NUMBER : Type.BOOL);
    if (value instanceof Unknown unknown) {
      return unknown(kind, scope, unknown);
    }
    int size = value instanceof Real number ? number.clampedInt() : value == Bool.TRUE ? 1 : 0;
    if (value instanceof Null || size < 0) {
      throw new EvaluationException("A count must be a whole number, and not negative or null.");
    }
    return new Repetition(kind, scope, size, null, null);
  }

  private static Repetition forEach(Value given, Scope scope) {
    Value value = Values.evaluate(Sensitive.unmark(given));
    if (value instanceof Unknown unknown) {
      return unknown(Kind.FOR_EACH, scope, unknown);
    }
    if (given instanceof Sensitive
        || (value instanceof Sequence && value.holds(Contents.SENSITIVE))) {
      throw new EvaluationException(
          "for_each cannot be sensitive, as its keys are shown. Use nonsensitive() if they are no secret.");
    }
    if (value instanceof Sequence) {
      // Terraform refuses a list, but a set from a state or from --value arrives as one.
      value = Conversion.convert(value, Type.set(Type.ANY));
    }
    if (!(value instanceof Sequence || value instanceof Dictionary)) {
      throw new EvaluationException(
          "for_each takes a map or a set of strings, not " + Values.describe(value) + ".");
    }
    Elements elements = Elements.of(value);
    for (int i = 0; i < elements.size(); i++) {
      Value key = elements.key(i);
      if (key.holds(Contents.UNKNOWN | Contents.HOLES)) {
        return unknown(Kind.FOR_EACH, scope, Unknown.from(Type.UNKNOWN, "keys", List.of(key)));
      }
      if (!(key instanceof Text)) {
        throw new EvaluationException("A set in for_each holds only strings, and no null.");
      }
    }
    return new Repetition(Kind.FOR_EACH, scope, elements.size(), elements, null);
  }

  private static Repetition unknown(Kind kind, Scope scope, Unknown value) {
    return new Repetition(kind, scope, 1, null, value.cause());
  }

  int size() {
    return size;
  }

  Element element(int position) {
    if (unknown != null) {
      Value key = Unknown.from(Type.UNKNOWN, "key", List.of(Unknown.of(unknown)));
      Value value = Unknown.from(Type.UNKNOWN, "value", List.of(key));
      String subject = kind == Kind.FOR_EACH ? "for_each" : "count";
      return new Element(Optional.empty(), scopeWith(key, value), new Doubt(subject, unknown));
    }
    if (each != null) {
      Text key = (Text) each.key(position);
      return new Element(
          Optional.of(new TerraformAddress.Key(key.value())),
          scopeWith(key, each.value(position)),
          null);
    }
    Real index = Real.of(position);
    return new Element(
        kind == Kind.COUNT ? Optional.of(new TerraformAddress.Count(position)) : Optional.empty(),
        scopeWith(index, index),
        null);
  }

  private Scope scopeWith(Value key, Value value) {
    return switch (kind) {
      case SINGLE -> scope;
      case COUNT -> scope.with("count", Dictionary.object(Map.of("index", key)));
      case FOR_EACH -> scope.with("each", Dictionary.object(Map.of("key", key, "value", value)));
    };
  }

  /** What a reference to the block gives: its instance, or a tuple or object of them. */
  Value collect(List<? extends Value> instances) {
    if (unknown != null) {
      return Unknown.of(new Cause(unknown.hole(), null, unknown.failure()).attribute("instances"));
    }
    if (each == null) {
      return kind == Kind.COUNT
          ? Sequence.tuple(instances)
          : size == 0 ? Null.UNTYPED : instances.get(0);
    }
    Map<String, Value> byKey = new HashMap<>();
    for (int i = 0; i < size; i++) {
      byKey.put(((Text) each.key(i)).value(), instances.get(i));
    }
    return Dictionary.object(byKey);
  }
}
