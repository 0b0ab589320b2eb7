package io.github.aztopo.terraform.directory;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code terraform init} may have left in a directory. It is only ever read. */
final class Installation {
  private final Path root;
  private final Path dataDirectory;
  private @Nullable Map<String, Node> modules;

  Installation(Path root) {
    this.root = root;
    this.dataDirectory = root.resolve(environment("TF_DATA_DIR").orElse(".terraform"));
  }

  /** The major version of azurerm in the lock file. */
  Optional<Integer> lockedAzurermVersion() {
    Path lock = root.resolve(".terraform.lock.hcl");
    if (Files.isRegularFile(lock)) {
      for (Block provider : Body.parse(Source.of(lock)).blocks("provider")) {
        if (String.join("", provider.labels()).endsWith("/azurerm")) {
          return literal(provider, "version")
              .map(version -> Ints.tryParse(Splitter.on('.').splitToList(version).get(0)));
        }
      }
    }
    return Optional.empty();
  }

  /** The selected workspace. */
  String workspace() {
    Path selection = dataDirectory.resolve("environment");
    try {
      String selected = Files.isRegularFile(selection) ? Files.readString(selection).strip() : "";
      return environment("TF_WORKSPACE").orElse(selected.isEmpty() ? "default" : selected);
    } catch (IOException e) {
      throw Source.of(selection).unreadable(e);
    }
  }

  /**
   * Where a module was downloaded to, relative to the root.
   *
   * @param key the names of the calls that lead to it, joined by dots
   */
  Optional<Path> installed(String key, Block call, String source) {
    if (modules == null) {
      modules = new HashMap<>();
      Path manifest = dataDirectory.resolve("modules").resolve("modules.json");
      if (Files.isRegularFile(manifest)) {
        for (Node module : Node.read(Source.of(manifest)).get("Modules").list()) {
          modules.put(module.get("Key").text(), module);
        }
      }
    }
    return Optional.ofNullable(modules.get(key))
        .filter(module -> isCurrent(module, call, source))
        .map(module -> Path.of(module.get("Dir").text()))
        .filter(directory -> Files.isDirectory(root.resolve(directory)));
  }

  /** Terraform normalises the start of a source, so only its last part is compared. */
  private static boolean isCurrent(Node installed, Block call, String source) {
    String last = source.substring(CharMatcher.anyOf("/=:").lastIndexIn(source) + 1);
    String version = installed.at("Version").textOrEmpty();
    return installed.get("Source").text().contains(last)
        && literal(call, "version")
            .map(constraint -> VersionConstraints.allows(constraint, version))
            .orElse(true);
  }

  private static Optional<String> literal(Block block, String argument) {
    return block.body().argument(argument).flatMap(Expression::literal);
  }

  private static Optional<String> environment(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
