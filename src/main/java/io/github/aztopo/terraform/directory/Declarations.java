package io.github.aztopo.terraform.directory;

import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.ByteSource;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What the files of one module declare, by the name that expressions use: {@code var.x}, {@code
 * local.x}, {@code module.x}, {@code TYPE.x}, {@code data.TYPE.x}, and {@code output.x}. Blocks
 * that no expression can refer to, such as backends and imports, are dropped here.
 */
final class Declarations {

  private final Map<String, Block> blocks = new LinkedHashMap<>();
  private final Set<String> generated = new HashSet<>();
  private final Set<String> filesWithGenerated = new TreeSet<>();
  private final List<GeneratedFile> generatedFiles = new ArrayList<>();
  private final Set<String> providers = new HashSet<>();
  private boolean damaged;

  private Declarations() {}

  static Declarations read(Path directory) {
    Declarations declarations = new Declarations();
    List<Path> files = filesIn(directory);
    if (files.stream().anyMatch(file -> hasSuffix(file, ".tofu"))) {
      throw new InputException(
              "It holds .tofu files, which Terraform cannot evaluate. Give aztopo the output of tofu show -json.")
          .at(directory);
    }
    List<Path> configuration = files.stream().filter(file -> hasSuffix(file, ".tf")).toList();
    if (configuration.isEmpty()) {
      throw new InputException("There is no .tf file in this directory. Check the path.")
          .at(directory);
    }
    configuration.stream().filter(file -> !isOverride(file)).forEach(declarations::add);
    configuration.stream().filter(Declarations::isOverride).forEach(declarations::add);
    return declarations;
  }

  /** The files that Terraform sees, in its order. */
  static List<Path> filesIn(Path directory) {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries
          .filter(file -> !name(file).startsWith(".") && !Files.isDirectory(file))
          .sorted(comparing(Declarations::name))
          .toList();
    } catch (NoSuchFileException | NotDirectoryException e) {
      throw new InputException("There is no such directory. Check the path.").at(directory);
    } catch (IOException e) {
      throw new Source(directory.toString(), ByteSource.empty()).unreadable(e);
    }
  }

  /** Whether a file has that suffix, in either syntax. */
  static boolean hasSuffix(Path file, String suffix) {
    return name(file).endsWith(suffix) || name(file).endsWith(suffix + ".json");
  }

  Map<String, Block> all() {
    return Collections.unmodifiableMap(blocks);
  }

  Optional<Block> find(String symbol) {
    return Optional.ofNullable(blocks.get(symbol));
  }

  /** Whether it has a block of its own for a provider, such as {@code azurerm.hub}. */
  boolean configuresProvider(String name) {
    return providers.contains(name);
  }

  boolean isGenerated(String symbol) {
    return generated.contains(symbol);
  }

  /** The generated files, and the user's own whose associations come from generated variables. */
  Set<String> filesWithGeneratedAssociations() {
    return filesWithGenerated;
  }

  /** The association files that aztopo generated. */
  List<GeneratedFile> generatedFiles() {
    return generatedFiles;
  }

  /** Whether one of those could not be parsed, as after a merge conflict. */
  boolean hasDamagedGeneratedFile() {
    return damaged;
  }

  private void add(Path file) {
    Source source = Source.of(file);
    Optional<GeneratedFile> generatedFile = GeneratedFile.recognise(source);
    generatedFile.ifPresent(generatedFiles::add);
    generatedFile.ifPresent(found -> filesWithGenerated.add(source.name()));
    Block content;
    try {
      content =
          name(file).endsWith(".json") ? JsonSyntax.parse(source) : NativeSyntax.parse(source);
    } catch (InputException e) {
      if (generatedFile.isEmpty()) {
        throw e;
      }
      damaged = true;
      return;
    }
    for (Block block : content.blocks()) {
      if (block.type().equals("locals")) {
        block
            .attributes()
            .forEach((name, value) -> declare("local." + name, local(name, value), file));
      }
      if (block.type().equals("provider")) {
        noteProvider(block);
      }
      symbolOf(block).ifPresent(symbol -> declare(symbol, block, file));
      if (block.type().equals("resource")
          && GeneratedFile.owns(block.labels().get(0), block.labels().get(1))) {
        generated.add(String.join(".", block.labels()));
        filesWithGenerated.add(source.name());
      }
    }
  }

  /** A provider block with nothing but an alias stands for one that the caller passes in. */
  private void noteProvider(Block block) {
    if (!block.blocks().isEmpty() || !Set.of("alias").containsAll(block.attributes().keySet())) {
      String alias =
          block.attribute("alias").flatMap(Expression::literal).map(name -> "." + name).orElse("");
      providers.add(String.join(".", block.labels()) + alias);
    }
  }

  private static Block local(String name, Expression value) {
    return new Block(
        "local",
        ImmutableList.of(name),
        ImmutableMap.of("value", value),
        ImmutableList.of(),
        value.place());
  }

  private static Optional<String> symbolOf(Block block) {
    String name = String.join(".", block.labels());
    return switch (block.type()) {
      case "resource" -> symbol(block, 2, name);
      case "data", "ephemeral" -> symbol(block, 2, block.type() + "." + name);
      case "variable" -> symbol(block, 1, "var." + name);
      case "module", "output" -> symbol(block, 1, block.type() + "." + name);
      default -> Optional.empty();
    };
  }

  private static Optional<String> symbol(Block block, int labels, String symbol) {
    if (block.labels().size() != labels) {
      throw new InputException(
              "A " + block.type() + " block takes " + (labels == 1 ? "one label." : "two labels."))
          .at(block.place());
    }
    return Optional.of(symbol);
  }

  private void declare(String symbol, Block block, Path file) {
    if (!block.labels().stream()
        .allMatch(label -> !label.isEmpty() && label.codePoints().allMatch(Token::isNamePart))) {
      throw new InputException("A name holds only letters, digits, underscores and dashes.")
          .at(block.place());
    }
    Block earlier = blocks.get(symbol);
    if (isOverride(file) == (earlier == null)) {
      throw new InputException(
              earlier == null
                  ? "There is no " + symbol + " to override. Remove it from here."
                  : symbol
                      + " is already declared at "
                      + earlier.place()
                      + ". Remove or rename one.")
          .at(block.place());
    }
    blocks.put(symbol, earlier == null ? block : earlier.overriddenBy(block));
  }

  private static boolean isOverride(Path file) {
    return hasSuffix(file, "_override.tf")
        || name(file).equals("override.tf")
        || name(file).equals("override.tf.json");
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}
