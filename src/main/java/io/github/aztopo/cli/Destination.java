package io.github.aztopo.cli;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.InputKind;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** The file that --out names, which must not be an input, or Terraform's or a person's work. */
final class Destination {
  /** Which of Terraform's files a result can be. */
  enum Language {
    HCL,
    VARIABLES,
    OTHER
  }

  private static final ImmutableList<String> HCL_SUFFIXES = ImmutableList.of(".tf", ".tofu");
  private static final String VARIABLES_SUFFIX = ".tfvars.json";
  private static final ImmutableList<String> NEVER_WRITTEN =
      ImmutableList.of(".tfstate", ".tfstate.backup", ".tfvars", ".tf.json", ".tofu.json", ".hcl");

  private static final Pattern BLOCK =
      Pattern.compile(
          "(resource|data|ephemeral|module|variable|output|provider|terraform|check|removed)\\b");
  private static final Pattern GENERATED_BLOCK =
      Pattern.compile(
          """
          resource\\s"azurerm_(virtual_network|subnet|public_ip|network_interface(_\\w+_association)?
                               |lb\\w*|traffic_manager_\\w+)"\\s"(this|gateway|aztopo)"
          | data\\s"azurerm_client_config"\\s"topology" | variable\\s"create_after" | output\\s"(vms|ids)"
          """,
          Pattern.COMMENTS);

  private final Path file;
  private final Path target;
  private final Language language;

  Destination(Path file) {
    this.file = file;
    this.target = resolved(file);
    this.language =
        HCL_SUFFIXES.stream().anyMatch(this::endsIn)
            ? Language.HCL
            : endsIn(VARIABLES_SUFFIX) ? Language.VARIABLES : Language.OTHER;
  }

  /** Refuses what can be told from its name. */
  void checkTakes(Language result, Iterable<Path> inputs) {
    for (Path input : inputs) {
      if (!OutputFile.isDevice(file) && target.equals(resolved(input))) {
        throw refusal("It is an input too, and would be lost. Give --out another file.");
      }
    }
    if (NEVER_WRITTEN.stream().anyMatch(this::endsIn)
        || (language != Language.OTHER && language != result)) {
      throw refusal(
          "Terraform expects something else in a file with this name. Give --out "
              + switch (result) {
                case HCL -> "a name that ends in .tf.";
                case VARIABLES -> "a name that ends in .auto.tfvars.json.";
                case OTHER -> "another name, or choose another format.";
              });
    }
  }

  /** Refuses to write over Terraform, unless it is an earlier result of the same kind. */
  void checkMayBecome(Language result, String text) {
    if (!Files.isRegularFile(file)) {
      return;
    }
    if (holdsStateOrPlan()) {
      throw refusal(
          "It holds a Terraform state or plan, which would be lost. Give --out another file.");
    }
    if (result == Language.OTHER) {
      return;
    }
    String old = OutputFile.read(file);
    if (old.isBlank() || (language == Language.HCL && !old.contains("{"))) {
      return;
    }
    boolean sameKind =
        result == Language.HCL
            ? firstLine(old).contains(firstLine(text))
            : variables(text).containsAll(variables(old));
    if (!sameKind) {
      throw refusal(
          "It holds something that this command did not generate, which would be lost. Give --out another file, or delete this one.");
    }
    old.lines()
        .filter(
            line -> BLOCK.matcher(line).lookingAt() && !GENERATED_BLOCK.matcher(line).lookingAt())
        .findFirst()
        .ifPresent(
            line -> {
              throw refusal(
                  "Someone added "
                      + line.split("\\s*\\{", 2)[0]
                      + " to it, which would be lost. Move that to a file of its own.");
            });
  }

  private boolean holdsStateOrPlan() {
    try {
      return InputKind.of(Source.of(file)) == InputKind.TERRAFORM;
    } catch (InputException noInput) {
      return false;
    }
  }

  private Set<String> variables(String json) {
    return Json.read(
        Source.of(file.toString(), json),
        parser -> {
          Set<String> names = new HashSet<>();
          parser.nextToken();
          for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            names.add(name);
            parser.nextToken();
            parser.skipChildren();
          }
          return names;
        });
  }

  private static String firstLine(String text) {
    return text.lines().findFirst().orElse("");
  }

  private boolean endsIn(String suffix) {
    return Ascii.toLowerCase(file.toString()).endsWith(suffix)
        || Ascii.toLowerCase(target.toString()).endsWith(suffix);
  }

  private static Path resolved(Path path) {
    try {
      return Files.isRegularFile(path) ? path.toRealPath() : path.toAbsolutePath().normalize();
    } catch (IOException e) {
      throw Source.of(path).unreadable(e);
    }
  }

  private InputException refusal(String message) {
    return new InputException(message).at(file);
  }
}
