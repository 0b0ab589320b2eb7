package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.syntax.Argument;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A {@code module} block in one instance of its caller. Its source is read only if it is used. */
final class ModuleCall {
  private static final int MAX_DEPTH = 30;
  private static final Set<String> META_ARGUMENTS =
      Set.of(
          "source", "version", "count", "for_each", "providers", "depends_on", "lifecycle", "//");

  final ModuleInstance caller;
  final Block block;

  private final Configuration configuration;
  private final Lazy<Optional<Path>> directory;
  private final Lazy<Repetition> repetition;
  private final Lazy<Instances<ModuleInstance>> instances;
  private final Lazy<Optional<String>> strayArgument;

  ModuleCall(ModuleInstance caller, Block block, Configuration configuration) {
    this.caller = caller;
    this.block = block;
    this.configuration = configuration;
    this.directory = new Lazy<>(this, this::locate);
    this.repetition = new Lazy<>(this, () -> Repetition.of(block, caller, configuration));
    this.instances = new Lazy<>(this, this::instantiate);
    this.strayArgument = new Lazy<>(this, this::findStrayArgument);
  }

  String name() {
    return block.labels().get(0);
  }

  /** Its address without instance keys, such as {@code module.hub.module.subnet}. */
  String address() {
    return caller.qualify("module." + name());
  }

  /** Whether it has instances whose source has not been downloaded. */
  boolean isMissing() {
    return repetition.get().size() > 0 && directory.get().isEmpty();
  }

  List<ModuleInstance> instances() {
    return isMissing() ? List.of() : instances.get().instances();
  }

  Value value() {
    return isMissing()
        ? Unknown.of(Cause.named(caller.addressOf("module." + name())))
        : instances.get().value();
  }

  /** An instance to look at the declarations of, whatever the repetition. Empty if missing. */
  Optional<ModuleInstance> sample() {
    return directory
        .get()
        .map(unused -> instance(new Repetition.Element(Optional.empty(), caller, null)));
  }

  /** What is wrong with the first argument that the module has no variable for. */
  Optional<String> strayArgument() {
    return strayArgument.get();
  }

  private Optional<String> findStrayArgument() {
    Declarations module = configuration.declarationsIn(resolve(directory.get().orElseThrow()));
    for (Argument argument : block.body().arguments()) {
      String name = argument.name();
      if (!META_ARGUMENTS.contains(name) && module.find("var." + name) == null) {
        List<String> variables =
            module.symbols().stream()
                .filter(symbol -> symbol.startsWith("var."))
                .map(symbol -> symbol.substring("var.".length()))
                .toList();
        return Optional.of(
            argument.place()
                + ": "
                + address()
                + " has no variable "
                + name
                + "."
                + configuration.suggest(name, () -> variables));
      }
    }
    return Optional.empty();
  }

  private Instances<ModuleInstance> instantiate() {
    return Instances.of(
        block, repetition.get(), configuration.limits, this::instance, ModuleInstance::outputs);
  }

  private ModuleInstance instance(Repetition.Element element) {
    Path relative = directory.get().orElseThrow();
    return ModuleInstance.called(
        this, element, configuration, relative, configuration.declarationsIn(resolve(relative)));
  }

  /**
   * The shorter spelling is for messages, and a link in the root's path can make it another place.
   */
  private Path resolve(Path relative) {
    Path path = configuration.directory.resolve(relative);
    try {
      return Files.isSameFile(path, path.normalize().toAbsolutePath()) ? path.normalize() : path;
    } catch (IOException e) {
      return path;
    }
  }

  /** The module's directory, relative to the root. */
  private Optional<Path> locate() {
    if (caller.path.calls().size() >= MAX_DEPTH) {
      throw block
          .place()
          .error(
              "Module calls nest more than "
                  + MAX_DEPTH
                  + " deep. Look for a module that calls itself.");
    }
    Expression expression =
        block
            .body()
            .argument("source")
            .orElseThrow(() -> block.place().error("This module has no source."));
    Value value = configuration.evaluate(expression, caller);
    if (!(value instanceof Text text) || text.hasHoles()) {
      Nodes.requireNoFailure(value);
      throw expression
          .place()
          .error("A module's source must be text that is known before the apply.");
    }
    String source = text.value().replace('\\', '/');
    try {
      if (source.startsWith("./") || source.startsWith("../")) {
        Path relative = caller.directory.resolve(source).normalize();
        if (!Files.isDirectory(configuration.directory.resolve(relative))) {
          throw expression.place().error("This source names no directory. Check the path.");
        }
        return Optional.of(relative);
      }
      String key = address().substring("module.".length()).replace(".module.", ".");
      return configuration.installation.installed(key, block, text.value());
    } catch (InvalidPathException e) {
      throw expression.place().error("This source is no valid path.");
    }
  }

  @Override
  public String toString() {
    return block.place() + ": " + address();
  }
}
