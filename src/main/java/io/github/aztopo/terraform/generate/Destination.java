package io.github.aztopo.terraform.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.io.ByteSource;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.InputKind;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/**
 * A file that a result will replace, as it was when this was made. It must not be an input, or
 * Terraform's or a person's work.
 */
public final class Destination {
  /** Which of Terraform's files a result can be. */
  public enum Language {
    HCL,
    VARIABLES,
    OTHER
  }

  private static final ImmutableList<String> HCL_SUFFIXES = ImmutableList.of(".tf", ".tofu");
  private static final String VARIABLES_SUFFIX = ".tfvars.json";
  private static final ImmutableList<String> NEVER_WRITTEN =
      ImmutableList.of(".tfstate", ".tfstate.backup", ".tfvars", ".tf.json", ".tofu.json", ".hcl");

  private final Path file;
  private final Path target;
  private final Language language;
  private final byte[] content;

  public Destination(Path file) {
    this.file = file;
    this.target = resolved(file);
    this.language =
        HCL_SUFFIXES.stream().anyMatch(this::endsIn)
            ? Language.HCL
            : endsIn(VARIABLES_SUFFIX) ? Language.VARIABLES : Language.OTHER;
    try {
      this.content = Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
    } catch (IOException e) {
      throw Source.of(file).unreadable(e);
    }
  }

  Path file() {
    return file;
  }

  /** A device or a pipe can be an input and an output at once, and a file cannot. */
  public void checkIsNoneOf(Iterable<Path> inputs) {
    boolean device = Files.exists(file) && !Files.isRegularFile(file);
    for (Path input : inputs) {
      if (!device && target.equals(resolved(input))) {
        throw refusal("It is an input too, and would be lost. Give --out another file.");
      }
    }
  }

  /** Refuses a name under which Terraform expects something else, and a state or a plan. */
  public void checkTakes(Language result) {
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
    if (language != Language.HCL && holdsStateOrPlan()) {
      throw refusal(
          "It holds a Terraform state or plan, which would be lost. Give --out another file.");
    }
  }

  /**
   * The earlier result that it holds. Empty if it holds nothing worth keeping.
   *
   * @param opening how a result of this kind starts
   * @throws InputException if it holds anything else
   */
  Optional<String> earlierText(Language result, String opening) {
    checkTakes(result);
    String text = CharMatcher.is('\uFEFF').trimLeadingFrom(new String(content, UTF_8));
    if (text.isBlank() || (language == Language.HCL && !text.contains("{"))) {
      return Optional.empty();
    }
    if (!text.stripLeading().startsWith(opening)) {
      throw foreign();
    }
    return Optional.of(text);
  }

  /**
   * The same for a result in JSON.
   *
   * @param reader throws an {@link InputException} for anything that no such result holds
   */
  <T> Optional<T> earlierJson(Language result, Function<Node, T> reader) {
    return earlierText(result, "{")
        .map(
            text -> {
              Source source = Source.of(file.toString(), text);
              Node root =
                  Json.read(
                      source,
                      parser -> {
                        parser.nextToken();
                        return Node.read(source, parser);
                      });
              try {
                return reader.apply(root);
              } catch (InputException other) {
                throw foreign();
              }
            });
  }

  private InputException foreign() {
    return refusal(
        "It holds something that this command did not generate, which would be lost. Give --out another file, or delete this one.");
  }

  /** The error for a change by hand, to which the caller adds the place. */
  static InputException edited() {
    return new InputException(
        "Someone added to this generated file or changed it, which would be lost. Move that to a"
            + " file of its own, or to one whose name ends in _override.tf, and restore this one.");
  }

  private boolean holdsStateOrPlan() {
    try {
      return InputKind.of(new Source(file.toString(), ByteSource.wrap(content)))
          == InputKind.TERRAFORM;
    } catch (InputException noInput) {
      return false;
    }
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
