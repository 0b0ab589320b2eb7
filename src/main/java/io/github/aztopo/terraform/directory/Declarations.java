package io.github.aztopo.terraform.directory;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.io.ByteSource;
import io.github.aztopo.hcl.Evaluator;
import io.github.aztopo.hcl.TypeConstraints;
import io.github.aztopo.hcl.syntax.Argument;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the files of one module declare, by the name that expressions use: {@code var.x}, {@code
 * local.x}, {@code module.x}, {@code TYPE.x} and {@code data.TYPE.x}, and also {@code output.x} and
 * {@code provider.NAME}. Blocks that cannot affect a value, such as imports, are dropped here.
 */
final class Declarations {
  final boolean hasFiles;
  final List<String> azurermConstraints = new ArrayList<>();
  final List<GeneratedFile> generatedFiles = new ArrayList<>();

  private final Map<String, Block> blocks = new LinkedHashMap<>();
  private final List<Block> resources = new ArrayList<>();
  private final List<Block> moduleCalls = new ArrayList<>();
  private final Map<String, Type> types = new HashMap<>();
  private boolean damagedGeneratedFile;

  private Declarations(boolean hasFiles) {
    this.hasFiles = hasFiles;
  }

  static Declarations read(Path directory, Limits limits) {
    List<String> names = fileNamesIn(directory);
    List<String> files = new ArrayList<>();
    for (String name : names) {
      // OpenTofu reads x.tofu in place of x.tf.
      if (hasSuffix(name, ".tofu")
          || (hasSuffix(name, ".tf")
              && !names.contains(name.replaceFirst("\\.tf(\\.json)?$", ".tofu$1")))) {
        files.add(name);
      }
    }
    Declarations declarations = new Declarations(!files.isEmpty());
    files.sort(Comparator.comparing(Declarations::isOverride));
    for (String name : files) {
      declarations.addFile(directory.resolve(name), isOverride(name), limits);
    }
    for (Block block : declarations.blocks.values()) {
      if (block.type().equals("module")) {
        declarations.moduleCalls.add(block);
      } else if (block.labels().size() == 2) {
        declarations.resources.add(block);
      }
    }
    return declarations;
  }

  /** The files that Terraform sees, in its order. */
  static List<String> fileNamesIn(Path directory) {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        // A broken link is kept, so that reading it fails. A pipe would never end.
        if (!name.startsWith(".") && (Files.isRegularFile(entry) || !Files.exists(entry))) {
          names.add(name);
        }
      }
    } catch (NoSuchFileException | NotDirectoryException e) {
      throw new InputException("There is no such directory. Check the path.").at(directory);
    } catch (IOException e) {
      throw new Source(directory.toString(), ByteSource.empty()).unreadable(e);
    }
    names.sort(Text.ORDER);
    return names;
  }

  /** Whether a file's name has that suffix, in either syntax. */
  static boolean hasSuffix(String name, String suffix) {
    return name.endsWith(suffix) || name.endsWith(suffix + ".json");
  }

  /** Parses a file, counting it against the limits. */
  static Body parse(Source source, Limits limits) {
    try {
      limits.parsed(source.bytes().size());
    } catch (IOException e) {
      throw source.unreadable(e);
    } catch (LimitException e) {
      throw e.at(source.name());
    }
    return Body.parse(source);
  }

  @Nullable Block find(String symbol) {
    return blocks.get(symbol);
  }

  Set<String> symbols() {
    return blocks.keySet();
  }

  /** The names after a prefix such as {@code output.}. */
  List<String> namesAfter(String prefix) {
    List<String> names = new ArrayList<>();
    for (String symbol : blocks.keySet()) {
      if (symbol.startsWith(prefix)) {
        names.add(symbol.substring(prefix.length()));
      }
    }
    return names;
  }

  /** The resources, data sources and ephemeral resources. */
  List<Block> resources() {
    return resources;
  }

  /** The type of a variable. It is worked out once for all the instances of the module. */
  Type typeOf(Block variable, Evaluator evaluator) {
    return types.computeIfAbsent(
        variable.labels().get(0),
        name ->
            variable
                .body()
                .argument("type")
                .map(type -> TypeConstraints.parse(type, evaluator))
                .orElse(Type.ANY));
  }

  List<Block> moduleCalls() {
    return moduleCalls;
  }

  /** Whether a file that aztopo generated cannot be parsed, as after a merge conflict. */
  boolean hasDamagedGeneratedFile() {
    return damagedGeneratedFile;
  }

  /** The name by which expressions refer to a block. */
  static String symbolOf(Block block) {
    String name = String.join(".", block.labels());
    return switch (block.type()) {
      case "resource" -> name;
      case "variable" -> "var." + name;
      case "provider" ->
          "provider."
              + name
              + block
                  .body()
                  .argument("alias")
                  .flatMap(Expression::literal)
                  .map("."::concat)
                  .orElse("");
      default -> block.type() + "." + name;
    };
  }

  private static int labelCount(String type) {
    return switch (type) {
      case "resource", "data", "ephemeral" -> 2;
      case "variable", "module", "output", "provider" -> 1;
      case "locals", "terraform" -> 0;
      default -> Body.NOT_A_BLOCK;
    };
  }

  private static boolean isOverride(String name) {
    String stem = "_" + name;
    return hasSuffix(stem, "_override.tf") || hasSuffix(stem, "_override.tofu");
  }

  private void addFile(Path file, boolean overrides, Limits limits) {
    Source source = Source.of(file);
    Body content;
    try {
      content = parse(source, limits).withBlocks(Declarations::labelCount);
    } catch (LimitException e) {
      throw e;
    } catch (InputException e) {
      generatedFiles.add(GeneratedFile.recognise(source).orElseThrow(() -> e));
      damagedGeneratedFile = true;
      return;
    }
    if (!content.json() && !content.arguments().isEmpty()) {
      throw content
          .arguments()
          .get(0)
          .place()
          .error(
              "An argument cannot stand outside a block. Values for variables go in a .tfvars file.");
    }
    boolean mayBeGenerated = false;
    for (Block block : content.blocks()) {
      add(block, overrides);
      mayBeGenerated |= OwnAssociations.includes(block);
    }
    if (mayBeGenerated) {
      GeneratedFile.recognise(source).ifPresent(generatedFiles::add);
    }
  }

  private void add(Block block, boolean overrides) {
    int labels = labelCount(block.type());
    if (labels == Body.NOT_A_BLOCK) {
      if (!Set.of("moved", "import", "removed", "check", "action", "language")
          .contains(block.type())) {
        throw block
            .place()
            .error(
                "There is no block type "
                    + block.type()
                    + "."
                    + Names.suggest(
                        block.type(),
                        List.of(
                            "resource",
                            "data",
                            "variable",
                            "locals",
                            "module",
                            "output",
                            "provider")));
      }
      return;
    }
    if (block.labels().size() != labels) {
      throw block
          .place()
          .error(
              "A "
                  + block.type()
                  + " block takes "
                  + List.of("no label.", "one label.", "two labels.").get(labels));
    }
    switch (block.type()) {
      case "terraform" -> addConstraints(block);
      case "locals" -> {
        for (Argument local : block.body().arguments()) {
          Argument value = new Argument("value", local.value(), local.place(), "");
          Body body = new Body(ImmutableList.of(value), ImmutableList.of(), false);
          declare(
              new Block("local", ImmutableList.of(local.name()), body, local.place(), ""),
              overrides);
        }
      }
      default -> declare(block, overrides);
    }
  }

  private void addConstraints(Block terraform) {
    String type = "required_providers";
    Body settings = terraform.body().withBlocks(name -> name.equals(type) ? 0 : Body.NOT_A_BLOCK);
    for (Block required : settings.blocks(type)) {
      Expression azurerm = required.body().argument("azurerm").orElse(null);
      if (azurerm instanceof Expression.ObjectLiteral object) {
        for (Expression.Item item : object.items()) {
          if (item.key().literal().orElse("").equals("version")) {
            item.value().literal().ifPresent(azurermConstraints::add);
          }
        }
      } else if (azurerm != null) {
        azurerm.literal().ifPresent(azurermConstraints::add);
      }
    }
  }

  private void declare(Block block, boolean overrides) {
    for (String label : block.labels()) {
      if (!Expression.isName(label)) {
        throw block.place().error("A name holds only letters, digits, underscores and dashes.");
      }
    }
    String symbol = symbolOf(block);
    Block earlier = blocks.get(symbol);
    boolean isProvider = block.type().equals("provider");
    if (earlier == null && overrides && !isProvider) {
      throw block.place().error("There is no " + symbol + " to override. Remove it from here.");
    }
    if (earlier != null && !overrides) {
      throw block
          .place()
          .error(symbol + " is already declared at " + earlier.place() + ". Remove or rename one.");
    }
    if (isProvider && block.labels().contains("azurerm")) {
      block
          .body()
          .argument("version")
          .flatMap(Expression::literal)
          .ifPresent(azurermConstraints::add);
    }
    blocks.put(symbol, earlier == null ? block : override(earlier, block));
  }

  /** An argument replaces the one of its name, and a nested block all those of its type. */
  private static Block override(Block base, Block change) {
    Body old = BlockObject.bodyOf(base);
    Body added = BlockObject.bodyOf(change);
    Set<String> replaced = new HashSet<>();
    added.arguments().forEach(argument -> replaced.add(argument.name()));
    added.blocks().forEach(block -> replaced.add(BlockObject.attributeName(block)));
    Body merged =
        new Body(
            ImmutableList.copyOf(
                Iterables.concat(
                    Iterables.filter(
                        old.arguments(), argument -> !replaced.contains(argument.name())),
                    added.arguments())),
            ImmutableList.copyOf(
                Iterables.concat(
                    Iterables.filter(
                        old.blocks(),
                        block -> !replaced.contains(BlockObject.attributeName(block))),
                    added.blocks())),
            false);
    return new Block(base.type(), base.labels(), merged, base.place(), "");
  }
}
