package io.github.aztopo.terraform.directory;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code terraform init} left in a directory. It is only ever read. */
final class Installation {
  private static final String INIT =
      "Run terraform init there; with -backend=false it needs no credentials.";

  private final Path root;
  private final Path dataDirectory;

  Installation(Path root) {
    this.root = root;
    this.dataDirectory = root.resolve(environment("TF_DATA_DIR").orElse(".terraform"));
  }

  /** The major version of azurerm, which decides its defaults. */
  int azurermVersion() {
    Path lock = root.resolve(".terraform.lock.hcl");
    List<Block> providers =
        Files.exists(lock) ? NativeSyntax.parse(Source.of(lock)).blocks("provider") : List.of();
    return providers.stream()
        .filter(provider -> String.join("", provider.labels()).endsWith("/azurerm"))
        .flatMap(provider -> provider.attribute("version").flatMap(Expression::literal).stream())
        .flatMap(
            version ->
                Stream.ofNullable(Ints.tryParse(Splitter.on('.').splitToList(version).get(0))))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                        "This directory is not initialised: no lock file names a version of azurerm. "
                            + INIT)
                    .at(root));
  }

  /** The selected workspace. */
  String workspace() {
    Path selection = dataDirectory.resolve("environment");
    try {
      String selected = Files.exists(selection) ? Files.readString(selection).strip() : "";
      return environment("TF_WORKSPACE").orElse(selected.isEmpty() ? "default" : selected);
    } catch (IOException e) {
      throw Source.of(selection).unreadable(e);
    }
  }

  /** Where the module of a call was downloaded to, relative to the root. */
  Path installed(String key, Block call, String source) {
    Path manifest = dataDirectory.resolve("modules").resolve("modules.json");
    List<Node> modules =
        Files.exists(manifest) ? Node.read(Source.of(manifest)).get("Modules").list() : List.of();
    return modules.stream()
        .filter(module -> module.get("Key").text().equals(key) && isCurrent(module, call, source))
        .map(module -> Path.of(module.get("Dir").text()))
        .filter(directory -> Files.isDirectory(root.resolve(directory)))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException("This module is not installed, or not in this version. " + INIT)
                    .at(call.place()));
  }

  /**
   * Terraform normalises the start of a source, so only its last part and an exact version are
   * compared.
   */
  private static boolean isCurrent(Node installed, Block call, String source) {
    String pinned = call.attribute("version").flatMap(Expression::literal).orElse("");
    boolean exact =
        CharMatcher.is('.').countIn(pinned) == 2
            && CharMatcher.anyOf(".0123456789").matchesAllOf(pinned);
    String last = source.substring(CharMatcher.anyOf("/=:").lastIndexIn(source) + 1);
    return installed.get("Source").text().contains(last)
        && (!exact || installed.find("Version").map(Node::text).orElse("").equals(pinned));
  }

  private static Optional<String> environment(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
