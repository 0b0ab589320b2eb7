package io.github.aztopo.terraform.read;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.concurrent.Pipeline;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads a state file, or what {@code terraform show -json} prints for a state or a plan.
 *
 * <pre>{@code
 * Topology topology = TerraformJson.read(Source.of(Path.of("terraform.tfstate")));
 * }</pre>
 */
public final class TerraformJson {
  private final Tokens tokens;
  private final StateParser state;
  private final Plan plan;
  private boolean recognised;
  private boolean isPlan;

  private TerraformJson(Tokens tokens, StateParser.Interest interest, Consumer<Entry> found) {
    this.tokens = tokens;
    this.state = new StateParser(tokens, interest, found);
    this.plan = new Plan(tokens);
  }

  /**
   * The resources of a state, or those that will exist once a plan is applied.
   *
   * @throws InputException if the source is none of these, or cannot be read
   */
  public static Topology read(Source source) {
    TopologyDecoder decoder =
        TopologyDecoder.forResults(
            (instance, attribute) ->
                "Its "
                    + attribute
                    + " is not known until apply. Give the Terraform directory as the input instead of the plan.");
    Consumer<Entry> found = entry -> decode(entry, decoder);
    TerraformJson file =
        Pipeline.run(sink -> parse(source, StateParser.Interest.MODELLED, sink), found);
    if (file.isPlan) {
      file.plan.replay(found, decoder);
    }
    return decoder.build();
  }

  /**
   * The instances in a state that have one of those types, modelled or not. They hold all their
   * attributes, with every sensitive value unknown.
   *
   * @throws InputException if the source is no state, or cannot be read
   */
  public static ImmutableList<Instance> instances(Source source, Predicate<String> types) {
    ImmutableList.Builder<Instance> instances = ImmutableList.builder();
    Consumer<Entry> found =
        entry -> {
          if (!entry.deposed && types.test(entry.type)) {
            instances.add(entry.toInstance());
          }
        };
    StateParser.Interest everything =
        new StateParser.Interest(
            type -> type.isEmpty() || types.test(type) ? Node.Filter.ALL : null, name -> true);
    if (parse(source, everything, found).isPlan) {
      throw new InputException("This is a plan. Give a state, as terraform state pull prints it.")
          .at(source.name());
    }
    return instances.build();
  }

  private static void decode(Entry entry, TopologyDecoder decoder) {
    if (!entry.type.isEmpty() && !TopologyDecoder.reads(entry.type)) {
      decoder.passOver(entry.type, entry.isData(), 1);
    } else if (entry.deposed) {
      decoder.warn(
          entry.address()
              + " has a deposed object, which is left out: the next apply destroys it.");
    } else {
      decoder.add(entry.toInstance());
    }
  }

  private static TerraformJson parse(
      Source source, StateParser.Interest interest, Consumer<Entry> found) {
    return Json.read(
        source,
        parser -> {
          if (parser.nextToken() == null) {
            throw new InputException(
                    "The file is empty. With a remote backend, export the state with terraform show -json.")
                .at(source.name());
          }
          Tokens tokens = new Tokens(source, parser);
          TerraformJson file = new TerraformJson(tokens, interest, found);
          tokens.fields(file::take);
          if (!file.recognised) {
            throw tokens.problem(
                "This is no Terraform state or plan. Export one with terraform show -json.");
          }
          if (parser.nextToken() != null) {
            throw tokens.problem(
                "More follows the end of the JSON. Keep one state or plan in a file, and nothing else.");
          }
          return file;
        });
  }

  private void take(String field) throws IOException {
    switch (field) {
      case "format_version" -> {
        String version = tokens.text();
        require(
            version.startsWith("0.") || version.startsWith("1."),
            "This JSON format is newer than the 1.x that aztopo reads. Upgrade aztopo.");
      }
      case "version" ->
          require(
              tokens.text().equals("4"),
              "This is not a version 4 state, which Terraform has written since 0.12. It is older, or the backend's settings from .terraform. Export the state with a current terraform show -json.");
      case "encrypted_data", "encryption_version" ->
          require(false, "OpenTofu encrypted this file. Export it with tofu show -json.");
      case "values" -> state.shown();
      case "resources" -> tokens.elements(state::stored);
      default -> isPlan |= plan.take(field);
    }
  }

  private void require(boolean readable, String otherwise) {
    if (!readable) {
      throw tokens.problem(otherwise);
    }
    recognised = true;
  }
}
