package io.github.aztopo.terraform.directory;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.primitives.Ints;
import io.github.aztopo.model.Origin;
import io.github.aztopo.terraform.read.Azurerm;
import io.github.aztopo.value.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The configuration that Terraform plans in place of the user's. It is written afresh, out of
 * variables, locals, outputs, local module calls and {@code terraform_data}, so there is nothing in
 * it that could act.
 */
final class Skeleton {
  /**
   * What the skeleton must know of its surroundings.
   *
   * @param root the absolute path of the user's directory
   */
  record Settings(String root, String workspace, int azurermVersion, KnownValues known) {}

  /** A block whose instances become the model. */
  record Reported(ModuleTree module, Block block) {}

  /** A piece of the user's configuration, and the module whose names it uses. */
  record Located(ModuleTree module, Expression expression) {}

  static final String UNKNOWN = "local.aztopo_unknown";
  static final String BLANK = "local.aztopo_blank";
  static final String LOOKED_UP = "local.aztopo_looked_up";
  static final String SUBSCRIPTION = "local.aztopo_subscription";
  static final String INSTANCE = "local.aztopo_instance";
  static final String SUBSCRIPTION_VARIABLE = "aztopo_subscription";

  /** Decoding an ID that is unknown until apply gives an unknown value of any type. */
  static final String ROOT_PRELUDE =
      """
      variable "aztopo_subscription" {}
      resource "terraform_data" "aztopo" {}
      locals {
        aztopo_unknown      = jsondecode(terraform_data.aztopo.id)
        aztopo_subscription = var.aztopo_subscription
        aztopo_instance     = ""
      }
      """;

  static final String CHILD_PRELUDE =
      """
      variable "aztopo_context" {}
      locals {
        aztopo_unknown      = var.aztopo_context.unknown
        aztopo_subscription = var.aztopo_context.subscription
        aztopo_instance     = var.aztopo_context.instance
      }
      """;

  private static final String MARK = "/*aztopo:";

  final Settings settings;

  /** The attribute names that the copied expressions may look up. */
  final ImmutableSortedSet<String> lookedUp;

  private final boolean withGenerated;
  private final Set<String> nextLookedUp = new HashSet<>();
  private final Map<ModuleTree, ModuleSkeleton> modules = new LinkedHashMap<>();
  private final Deque<Runnable> work = new ArrayDeque<>();
  private final Map<String, Reported> reported = new HashMap<>();
  private final List<Expression> marked = new ArrayList<>();
  private final Map<String, String> files = new LinkedHashMap<>();
  private final Map<String, ModuleTree> owners = new HashMap<>();

  private Skeleton(Settings settings, boolean withGenerated, Set<String> lookedUp) {
    this.settings = settings;
    this.withGenerated = withGenerated;
    this.lookedUp = ImmutableSortedSet.copyOf(lookedUp);
  }

  /** A name that is looked up can pull in an expression that looks up more, so this repeats. */
  static Skeleton of(List<ModuleTree> trees, Settings settings, boolean withGenerated) {
    Set<String> lookedUp = new HashSet<>(List.of("id"));
    Skeleton skeleton;
    do {
      skeleton = new Skeleton(settings, withGenerated, lookedUp);
      skeleton.gather(trees);
    } while (lookedUp.addAll(skeleton.nextLookedUp));
    skeleton.write();
    return skeleton;
  }

  /** The content of each file, by relative path. */
  Map<String, String> files() {
    return files;
  }

  /** The block that a {@code terraform_data} of this name reports on. */
  Optional<Reported> reported(String name) {
    return Optional.ofNullable(reported.get(name));
  }

  /** What the user wrote for a line of the skeleton, placed at that very line. */
  Optional<Located> locate(String file, int line) {
    String name = file.replace('\\', '/');
    List<String> lines = Splitter.on('\n').splitToList(files.getOrDefault(name, ""));
    for (int i = Math.min(line, lines.size()) - 1; i >= 0; i--) {
      int start = lines.get(i).lastIndexOf(MARK);
      Integer index =
          start < 0
              ? null
              : Ints.tryParse(
                  Splitter.on('*')
                      .splitToList(lines.get(i).substring(start + MARK.length()))
                      .get(0));
      if (index != null && index >= 0 && index < marked.size()) {
        Expression found = marked.get(index);
        int below = Math.min(line - 1 - i, CharMatcher.is('\n').countIn(found.text()));
        boolean json = found.place().file().orElseThrow().endsWith(".json");
        Origin place =
            Origin.ofLine(
                found.place().file().orElseThrow(),
                found.place().line().orElseThrow() + (json ? 0 : below));
        return Optional.of(
            new Located(requireNonNull(owners.get(name)), new Expression(found.text(), place)));
      }
    }
    return Optional.empty();
  }

  ModuleSkeleton of(ModuleTree tree) {
    ModuleSkeleton module = modules.get(tree);
    if (module == null) {
      // The caller is entered first, so that no two modules get one number.
      tree.parent.ifPresent(this::of);
      module =
          new ModuleSkeleton(this, tree, tree.parent.isEmpty() ? "." : "module" + modules.size());
      modules.put(tree, module);
    }
    return module;
  }

  boolean leavesOut(ModuleTree tree, String symbol) {
    return !withGenerated && tree.declarations.isGenerated(symbol);
  }

  void later(Runnable task) {
    work.add(task);
  }

  void lookUp(Collection<String> attributes) {
    nextLookedUp.addAll(attributes);
  }

  /** A comment that leads from what follows it back to the user's expression. */
  String mark(Expression expression) {
    marked.add(expression);
    return MARK + (marked.size() - 1) + "*/ ";
  }

  String mark(Origin place) {
    return mark(new Expression("", place));
  }

  private void gather(List<ModuleTree> trees) {
    of(trees.get(0));
    for (ModuleTree tree : trees) {
      tree.declarations
          .all()
          .forEach(
              (symbol, block) -> {
                if (block.labels().size() == 2
                    && Azurerm.isModelled(block.labels().get(0))
                    && !leavesOut(tree, symbol)) {
                  report(tree, symbol, block);
                }
              });
    }
    while (!work.isEmpty()) {
      work.remove().run();
    }
  }

  private void report(ModuleTree tree, String symbol, Block block) {
    String name = "aztopo_" + reported.size();
    reported.put(name, new Reported(tree, block));
    of(tree).report(symbol, block, name);
  }

  private void write() {
    for (ModuleSkeleton module : modules.values()) {
      String file = module.tree.parent.isEmpty() ? "main.tf" : module.directory + "/main.tf";
      files.put(file, module.text());
      owners.put(file, module.tree);
    }
    // Writing the manifest spares running terraform init, which is what downloads things.
    files.put(
        ".terraform/modules/modules.json",
        Json.write(
            json -> {
              json.writeStartObject();
              json.writeArrayFieldStart("Modules");
              for (ModuleSkeleton module : modules.values()) {
                json.writeStartObject();
                json.writeStringField("Key", String.join(".", module.tree.path));
                json.writeStringField(
                    "Source", module.tree.parent.isEmpty() ? "" : module.source());
                json.writeStringField("Dir", module.directory);
                json.writeEndObject();
              }
              json.writeEndArray();
              json.writeEndObject();
            }));
  }
}
