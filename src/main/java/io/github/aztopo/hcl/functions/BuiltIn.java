package io.github.aztopo.hcl.functions;

import static java.util.Objects.requireNonNull;

import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A function's signature and body. By default a body sees only plain values: its arguments are
 * converted, evaluated and unmarked at every depth, and if any part is unknown then so is the
 * result. A function that can do better says what else it {@linkplain #accepting accepts}.
 */
public final class BuiltIn {
  /** What a body can deal with. */
  enum Accepts {
    /** Null arguments. */
    NULL,
    /** Arguments that are wholly unknown. */
    UNKNOWN,
    /** Text with holes. An unknown string is then given as a hole. */
    HOLES,
    /** Collections that hold unknowns or holes, or are in an unknown order. */
    PARTLY_KNOWN,
    /** Any elements, untouched, as it only moves them about. Implies {@code PARTLY_KNOWN}. */
    ANY_ELEMENTS,
    /** Arguments exactly as they are, marks included. */
    EVERYTHING
  }

  interface Body {
    Value apply(Arguments arguments);
  }

  private final Type result;
  private final Body body;
  private final List<Type> parameters;
  private final @Nullable Type rest;
  private final Set<Accepts> accepts;

  private BuiltIn(
      Type result, Body body, List<Type> parameters, @Nullable Type rest, Set<Accepts> accepts) {
    this.result = result;
    this.body = body;
    this.parameters = parameters;
    this.rest = rest;
    this.accepts = accepts;
  }

  /** A function whose result, when unknown, has that type. */
  static BuiltIn of(Type result, Body body, Type... parameters) {
    return new BuiltIn(result, body, List.of(parameters), null, Set.of());
  }

  /** It takes any number of further arguments of this type. */
  BuiltIn thenAnyNumberOf(Type type) {
    return new BuiltIn(result, body, parameters, type, accepts);
  }

  BuiltIn accepting(Accepts... what) {
    return new BuiltIn(result, body, parameters, rest, Set.of(what));
  }

  /**
   * Calls it.
   *
   * @throws EvaluationException if Terraform would refuse the call
   */
  public Value call(String name, List<Value> given, Context context) {
    try {
      checkCount(given.size());
      return accepts.contains(Accepts.EVERYTHING)
          ? body.apply(new Arguments(name, result, given, context))
          : callPrepared(name, given, context);
    } catch (EvaluationException e) {
      throw new EvaluationException("The call to " + name + " fails. " + e.problem());
    }
  }

  private void checkCount(int count) {
    if (count < parameters.size() || (rest == null && count > parameters.size())) {
      throw new EvaluationException(
          "It takes "
              + (rest == null ? "" : "at least ")
              + parameters.size()
              + (parameters.size() == 1 ? " argument." : " arguments."));
    }
  }

  private Value callPrepared(String name, List<Value> given, Context context) {
    boolean shallow = accepts.contains(Accepts.ANY_ELEMENTS);
    List<Value> values = new ArrayList<>(given.size());
    boolean sensitive = false;
    boolean callable = true;
    for (Value argument : given) {
      int position = values.size();
      Type type = position < parameters.size() ? parameters.get(position) : requireNonNull(rest);
      if (!shallow || !type.isOpen()) {
        context.limits().step(argument.contents().size());
      }
      Value value = Conversion.convert(argument, type);
      if (shallow) {
        sensitive |= value instanceof Sensitive;
        value = Sensitive.unmark(value);
      } else {
        value = Values.evaluateDeep(value, context.limits());
        sensitive |= value.holds(Contents.SENSITIVE);
        value = Sensitive.unmarkDeep(value);
      }
      if (value instanceof Null && !accepts.contains(Accepts.NULL)) {
        throw new EvaluationException("Argument " + (position + 1) + " must not be null.");
      }
      if (accepts.contains(Accepts.HOLES) && value instanceof Unknown && type.equals(Type.STRING)) {
        value = Text.join("", List.of(value), context.limits());
      }
      if (value instanceof Text text) {
        context.limits().step(text.value().length() / 8);
      }
      callable &= isAccepted(value);
      values.add(value);
    }
    Arguments arguments = new Arguments(name, result, values, context);
    return Sensitive.markIf(sensitive, callable ? body.apply(arguments) : arguments.unknown());
  }

  private boolean isAccepted(Value value) {
    if (value instanceof Unknown) {
      return accepts.contains(Accepts.UNKNOWN);
    }
    int refused =
        Contents.UNKNOWN
            | Contents.UNORDERED
            | (accepts.contains(Accepts.HOLES) ? 0 : Contents.HOLES);
    return accepts.contains(Accepts.ANY_ELEMENTS)
        || accepts.contains(Accepts.PARTLY_KNOWN)
        || !value.holds(refused);
  }
}
