package io.github.aztopo.hcl;

import com.google.common.base.Ascii;
import io.github.aztopo.hcl.functions.Context;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.value.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Evaluates an expression to the text in which aztopo's results are compared with Terraform's. */
final class Results {
  static final Path DIRECTORY = Path.of("src/test/resources/hcl");
  static final String ERROR = "error";
  static final String UNKNOWN = "unknown";

  private Results() {}

  static Value evaluate(String expression, Scope scope) {
    return Evaluator.strict(new Context(DIRECTORY, new Limits()))
        .evaluate(Expression.parse(expression, new Place("test", 1)), scope);
  }

  /** Its JSON and its type, {@link #ERROR} or {@link #UNKNOWN}. */
  static String of(String expression) {
    try {
      Value value = evaluate(expression, Scope.EMPTY);
      return value.holds(Contents.UNKNOWN | Contents.HOLES)
          ? UNKNOWN
          : json(value) + " : " + spell(value.type());
    } catch (EvaluationException e) {
      return ERROR;
    }
  }

  static String json(Value value) {
    return ((Text) evaluate("jsonencode(it)", Scope.EMPTY.with("it", value))).value();
  }

  /** As in Terraform's JSON output, without the quotes. */
  private static String spell(Type type) {
    List<String> members = new ArrayList<>();
    for (Type member : type.members()) {
      String name = type.is(Type.Kind.OBJECT) ? type.names().get(members.size()) + ":" : "";
      members.add(name + spell(member));
    }
    String kind = Ascii.toLowerCase(type.kind().name());
    String inner = String.join(",", members);
    return switch (type.kind()) {
      case LIST, SET, MAP -> "[" + kind + "," + inner + "]";
      case TUPLE -> "[tuple,[" + inner + "]]";
      case OBJECT -> "[object,{" + inner + "}]";
      case ANY, UNKNOWN -> "dynamic";
      default -> kind;
    };
  }

  /** The expressions that were chosen for their corners. */
  static List<String> chosen() throws IOException {
    return Files.readAllLines(DIRECTORY.resolve("expressions.txt"));
  }

  static String transcript(List<String> expressions, List<String> results) {
    StringBuilder transcript = new StringBuilder();
    for (int i = 0; i < expressions.size(); i++) {
      transcript.append(expressions.get(i)).append("\n  ").append(results.get(i)).append('\n');
    }
    return transcript.toString();
  }
}
