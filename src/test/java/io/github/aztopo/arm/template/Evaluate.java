package io.github.aztopo.arm.template;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Evaluates templates that are written in a test. */
final class Evaluate {
  static final String SUBSCRIPTION = "00000000-0000-0000-0000-000000000000";

  private Evaluate() {}

  /**
   * What a template deploys to the group {@code rg} in {@code eastus}. Other texts are parameters
   * files.
   */
  static Topology deployed(String template, String... parameters) {
    Templates templates = inGroup(new Templates());
    assertThat(templates.offer(Source.of("main.json", template), Optional.empty())).isTrue();
    for (String file : parameters) {
      assertThat(templates.offer(Source.of("parameters.json", file), Optional.empty())).isTrue();
    }
    return read(templates);
  }

  static Topology deployed(Path file, Templates templates) {
    assertThat(inGroup(templates).offer(Source.of(file), Optional.of(file))).isTrue();
    return read(templates);
  }

  /** An expression's value as JSON, in a template with the given other fields. */
  static String expression(String expression, String fields) {
    String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(expression));
    Deployment deployment =
        start(
            TemplateJson.read(
                Source.of(
                    "main.json",
                    "{" + fields + " \"outputs\": {\"it\": {\"value\": \"[" + quoted + "]\"}}}")));
    try {
      return Holes.display(json(output(deployment, "it"), deployment));
    } catch (UnknownException e) {
      return "unknown";
    }
  }

  static Deployment start(Node template) {
    return inGroup(new Templates())
        .deploy(
            new Template(template, "", Optional.empty()),
            new ParameterFiles(List.of()),
            Optional.of(SUBSCRIPTION));
  }

  static Value output(Deployment deployment, String name) {
    Place place = deployment.scope().at(deployment.template().json());
    return Accessors.get(
        Accessors.get(deployment.outputs(), new Text(name), place), new Text("value"), place);
  }

  static String json(Value value, Deployment deployment) {
    String array =
        JsonValues.print(
            Array.of(List.of(value)), deployment.scope().at(deployment.template().json()));
    return array.substring(1, array.length() - 1);
  }

  private static Templates inGroup(Templates templates) {
    templates.resourceGroup("rg");
    templates.location(Region.of("eastus"));
    return templates;
  }

  private static Topology read(Templates templates) {
    return templates.read(Optional.of(SUBSCRIPTION)).get(0);
  }
}
