package io.github.aztopo.hcl;

import static java.util.Objects.requireNonNull;

import io.github.aztopo.hcl.functions.BuiltIn;
import io.github.aztopo.hcl.functions.Functions;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Expression.Call;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Evaluates function calls, among them those that need the evaluator itself. */
final class Calls {
  private static final Set<String> NOT_EVALUATED =
      Set.of("timestamp", "plantimestamp", "uuid", "bcrypt", "base64gzip", "rsadecrypt");

  private Calls() {}

  static Value evaluate(Evaluator evaluator, Call call, Scope scope) {
    String name = call.name().startsWith("core::") ? call.name().substring(6) : call.name();
    if ((name.equals("try") || name.equals("can")) && !call.expandsLast()) {
      return name.equals("try")
          ? firstThatWorks(evaluator, call, scope)
          : can(evaluator, call, scope);
    }
    if (name.equals("convert") && call.arguments().size() == 2) {
      return Conversion.convert(
          evaluator.evaluate(call.arguments().get(0), scope),
          TypeConstraints.parse(call.arguments().get(1), evaluator));
    }
    List<Value> arguments = new ArrayList<>(call.arguments().size());
    for (Expression argument : call.arguments()) {
      arguments.add(evaluator.evaluate(argument, scope));
    }
    if (call.expandsLast() && !expand(arguments, evaluator.limits())) {
      return unknown(arguments, Unknown.from(Type.UNKNOWN, name, arguments));
    }
    if (name.equals("templatefile") || name.equals("templatestring")) {
      return template(evaluator, name, arguments, call.place());
    }
    BuiltIn function = Functions.find(name);
    if (function == null && !name.contains("::") && !NOT_EVALUATED.contains(name)) {
      // Terraform gains functions, so this is no proof of a mistake.
      evaluator
          .context()
          .warnings()
          .accept(
              call.place()
                  + ": aztopo knows no function "
                  + name
                  + ", so its result is unknown. Check the spelling.");
    }
    return function != null
        ? function.call(name, arguments, evaluator.context())
        : unknown(arguments, evaluator.unidentified(name, call.place(), arguments));
  }

  private static Value unknown(List<Value> arguments, Unknown result) {
    return Sensitive.markIf(Sequence.tuple(arguments).holds(Contents.SENSITIVE), result);
  }

  /** Replaces the last argument by its elements, unless they are unknown. */
  private static boolean expand(List<Value> arguments, Limits limits) {
    Value last = arguments.get(arguments.size() - 1);
    if (Sensitive.unmark(last) instanceof Unknown) {
      return false;
    }
    if (!(Sensitive.unmark(last) instanceof Sequence sequence)) {
      throw new EvaluationException("Only a list, set or tuple can be expanded with ...");
    }
    if (sequence.isOrdered()) {
      limits.elements(sequence.size());
      arguments.remove(arguments.size() - 1);
      sequence
          .elements()
          .forEach(one -> arguments.add(Sensitive.markIf(last instanceof Sensitive, one)));
    }
    return sequence.isOrdered();
  }

  /**
   * Terraform's planner gives unknown if any part of a result is unknown. At the apply the result
   * is the same expression's, unless it then fails, so only a risk of that makes it unknown here.
   */
  private static Value firstThatWorks(Evaluator evaluator, Call call, Scope scope) {
    for (Expression argument : call.arguments()) {
      Evaluator attempt = evaluator.attempt();
      try {
        Value value = attempt.evaluate(argument, scope);
        return attempt.mayFail()
            ? unknown(List.of(value), evaluator.unidentified("try", call.place(), List.of(value)))
            : value;
      } catch (EvaluationException e) {
        // The next argument is the fallback.
      }
    }
    throw new EvaluationException("No argument of try can be evaluated.");
  }

  private static Value can(Evaluator evaluator, Call call, Scope scope) {
    if (call.arguments().size() != 1) {
      throw new EvaluationException("The function can takes 1 argument.");
    }
    Evaluator attempt = evaluator.attempt();
    try {
      Value value = attempt.evaluate(call.arguments().get(0), scope);
      return attempt.mayFail() ? Unknown.from(Type.BOOL, "can", List.of(value)) : Bool.TRUE;
    } catch (EvaluationException e) {
      return Bool.FALSE;
    }
  }

  private static Value template(
      Evaluator evaluator, String name, List<Value> arguments, Place call) {
    if (arguments.size() != 2) {
      throw new EvaluationException("The function " + name + " takes 2 arguments.");
    }
    Value first = arguments.get(0);
    boolean isFile = name.equals("templatefile");
    Value source =
        isFile
            ? requireNonNull(Functions.find("file")).call(name, List.of(first), evaluator.context())
            : first;
    Value variables = Values.evaluate(Sensitive.unmark(arguments.get(1)));
    if (!(Operators.operand(source, Type.STRING) instanceof Text text)
        || variables instanceof Unknown) {
      return unknown(arguments, Unknown.from(Type.STRING, name, arguments));
    }
    if (!(variables instanceof Dictionary || variables instanceof Null)) {
      throw new EvaluationException("A template's variables must be a map or an object.");
    }
    Scope scope =
        variable -> {
          Value value = Values.find(variables, variable);
          if (value == null) {
            throw new EvaluationException("The template is given no variable " + variable + ".");
          }
          return value;
        };
    Place start = isFile && first instanceof Text path ? new Place(path.value(), 1) : call;
    evaluator.limits().elements(text.value().length() / 4);
    Expression template;
    try {
      template = Expression.parseTemplate(text.value(), start);
    } catch (InputException e) {
      throw new EvaluationException("The template is invalid. " + e.getMessage());
    }
    return Operators.marked(evaluator.evaluate(template, scope), source, arguments.get(1));
  }
}
