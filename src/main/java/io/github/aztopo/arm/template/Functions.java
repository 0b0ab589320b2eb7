package io.github.aztopo.arm.template;

/**
 * Finds a function. Each family is a {@code switch} that gives null for another's function, since a
 * table of a hundred lambdas would slow the start of every command.
 */
final class Functions {
  private Functions() {}

  static Value apply(Call call) {
    Value result = DeploymentFunctions.apply(call);
    result = result != null ? result : LogicFunctions.apply(call);
    result = result != null ? result : TextFunctions.apply(call);
    result = result != null ? result : CollectionFunctions.apply(call);
    result = result != null ? result : NumberFunctions.apply(call);
    result = result != null ? result : EncodingFunctions.apply(call);
    result = result != null ? result : LambdaFunctions.apply(call);
    result = result != null ? result : CidrFunctions.apply(call);
    result = result != null ? result : DateFunctions.apply(call);
    if (result == null) {
      // Azure gains functions, so one that is not known here is no proof of a mistake.
      throw call.notEvaluated();
    }
    return result;
  }
}
