package io.github.aztopo.terraform.directory;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Ref;
import io.github.aztopo.terraform.read.TopologyDecoder;
import io.github.aztopo.terraform.read.Values;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Has Terraform plan a skeleton, and collects the instances that it reports.
 *
 * <p>IDs need a subscription, which a configuration rarely tells. So the skeleton is planned twice,
 * with two made-up ones, and whatever else comes out differently, such as a name made from the hash
 * of an ID, is unknown.
 */
final class Evaluation {
  /**
   * One block in one module instance.
   *
   * @param instances the attributes by key, or empty if its repetition is unknown
   */
  record Outcome(
      Skeleton.Reported source,
      TerraformAddress.ModulePath module,
      Optional<Map<String, Object>> instances) {}

  private static final String FIRST = TopologyDecoder.NO_SUBSCRIPTION;
  static final String SECOND = "28462846-2846-2846-2846-284628462846";

  private final TerraformProcess terraform;
  private final Skeleton skeleton;
  private final Diagnostics diagnostics;
  private final List<String> variables;

  Evaluation(
      TerraformProcess terraform, Skeleton skeleton, Path directory, List<String> variables) {
    this.terraform = terraform;
    this.skeleton = skeleton;
    this.diagnostics = new Diagnostics(skeleton, directory);
    this.variables = variables;
  }

  List<Outcome> run() throws IOException {
    terraform.configure(skeleton.files());
    Map<String, Outcome> first = plan(FIRST);
    Map<String, Outcome> second = plan(SECOND);
    List<Outcome> outcomes = new ArrayList<>();
    for (String address : Sets.union(first.keySet(), second.keySet())) {
      Outcome one = first.get(address);
      Outcome other = second.get(address);
      Outcome either = requireNonNull(one == null ? other : one);
      Optional<Map<String, Object>> agreed =
          one == null || other == null
              ? Optional.empty()
              : one.instances()
                  .flatMap(ones -> other.instances().map(others -> agree("", ones, others)))
                  .filter(instances -> instances != Values.UNKNOWN)
                  .map(Values::object);
      outcomes.add(new Outcome(either.source(), either.module(), agreed));
    }
    return outcomes;
  }

  private Map<String, Outcome> plan(String subscription) throws IOException {
    List<String> plan =
        new ArrayList<>(List.of("plan", "-json", "-input=false", "-lock=false", "-out=plan"));
    plan.addAll(variables);
    plan.add("-var=" + Skeleton.SUBSCRIPTION_VARIABLE + "=" + subscription);
    require(plan);
    return Json.read(require(List.of("show", "-json", "plan")), this::outcomes);
  }

  @CanIgnoreReturnValue
  private Source require(List<String> arguments) throws IOException {
    TerraformProcess.Result result = terraform.run(arguments);
    diagnostics.check(result);
    return result.output();
  }

  private Map<String, Outcome> outcomes(JsonParser parser) throws IOException {
    Map<String, Outcome> outcomes = new LinkedHashMap<>();
    parser.nextToken();
    for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
      parser.nextToken();
      if (field.equals("resource_changes")) {
        for (Object change : Values.list(Values.read(parser, name -> true))) {
          TerraformAddress address =
              TerraformAddress.parse(Values.text(Values.at(change, "address")));
          skeleton
              .reported(address.name())
              .ifPresent(
                  source ->
                      outcomes.put(
                          address.toString(),
                          new Outcome(
                              source, address.module(), instances(Values.at(change, "change")))));
        }
      }
      parser.skipChildren();
    }
    return outcomes;
  }

  private static Optional<Map<String, Object>> instances(Object change) {
    Object listed =
        Values.mask(
            Values.at(change, "after", "input"), Values.at(change, "after_unknown", "input"));
    Object sensitive = Values.at(change, "after_sensitive", "input");
    Map<String, Object> instances = new LinkedHashMap<>();
    for (Object instance : Values.list(listed)) {
      // A mark on a container covers all that it holds.
      Object marks =
          sensitive instanceof List<?> ? Values.list(sensitive).get(instances.size()) : sensitive;
      Values.hideSecrets(
          Values.at(instance, "value"),
          marks instanceof Map<?, ?> ? Values.at(marks, "value") : marks);
      instances.put(Values.text(Values.at(instance, "key")), Values.at(instance, "value"));
    }
    return listed == Values.UNKNOWN ? Optional.empty() : Optional.of(instances);
  }

  /**
   * What the two plans agree on. The made-up subscription may stay only in a link, which drops it.
   */
  private static Object agree(String attribute, Object one, Object other) {
    if (one instanceof Map<?, ?> ones
        && other instanceof Map<?, ?> others
        && ones.keySet().equals(others.keySet())) {
      Map<String, Object> agreed = new LinkedHashMap<>();
      Values.object(one)
          .forEach(
              (name, value) ->
                  agreed.put(
                      name,
                      agree(
                          attribute.equals("tags") ? attribute : name,
                          value,
                          Values.at(other, name))));
      return agreed;
    }
    if (one instanceof List<?> ones
        && other instanceof List<?> others
        && ones.size() == others.size()) {
      return Streams.zip(ones.stream(), others.stream(), (a, b) -> agree(attribute, a, b)).toList();
    }
    if (one instanceof String text
        && other instanceof String otherText
        && text.equals(otherText.replace(SECOND, FIRST))) {
      boolean isLink =
          attribute.equals("availability_set_id")
              || ((attribute.endsWith("id") || attribute.endsWith("ids"))
                  && Ref.tryParseId(text).isPresent());
      return isLink || !text.contains(FIRST) ? text : Values.UNKNOWN;
    }
    return Values.UNKNOWN;
  }
}
