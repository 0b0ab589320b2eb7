package io.github.aztopo.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.testing.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Random steps of a careless user with two environments and one file. After each apply, no
 * membership whose ends remain is lost unless a command listed it under a flag, and no NIC is in a
 * pool that no mapping gave it.
 */
final class Sequence {
  /** What applies the directory. */
  interface Terraform {
    /** The memberships afterwards, or empty if the plan stops. */
    Optional<Set<String>> apply(String environment) throws IOException;

    /** Tells the state that a NIC has a new key. */
    default void move(String environment, String from, String to) throws IOException {}
  }

  private static final Map<String, String> POOL_OF_ROLE = Map.of("web", "pool", "db", "data");
  private static final List<String> ROLES = List.of("web", "db");

  private static final class Environment {
    final String name;
    final Map<String, String> nics = new TreeMap<>();
    final Set<String> given = new HashSet<>();
    final Set<String> released = new HashSet<>();
    Set<String> live = Set.of();
    Set<String> derived = Set.of();

    /** The options with which the file is known to be up to date for it. */
    Optional<String> currentWith = Optional.empty();

    Environment(String name) {
      this.name = name;
    }
  }

  /** How often each outcome was met, to show that a run was not idle. */
  final Map<String, Integer> outcomes = new HashMap<>();

  private final WebTier tier;
  private final Terraform terraform;
  private final Random random;
  private final List<Environment> environments =
      List.of(new Environment("dev"), new Environment("prod"));
  private final List<String> log = new ArrayList<>();
  private Environment current;
  private List<String> mapped = ROLES;

  Sequence(WebTier tier, Terraform terraform, long seed) throws IOException {
    this.tier = tier;
    this.terraform = terraform;
    this.random = new Random(seed);
    this.current = environments.get(0);
    log.add("seed " + seed);
    tier.files.write("second.tf", WebTier.SECOND_POOL);
    for (Environment environment : environments) {
      current = environment;
      add();
      add();
      save();
      generate(false, "");
      apply();
    }
  }

  void run(int steps) throws IOException {
    for (int step = 0; step < steps; step++) {
      change();
      if (random.nextInt(3) > 0) {
        String flags = random.nextInt(4) == 0 ? " --allow-removals" : "";
        generate(random.nextInt(6) == 0, flags + (random.nextInt(10) == 0 ? " --prune" : ""));
      }
      apply();
    }
  }

  private void change() throws IOException {
    List<String> keys = List.copyOf(current.nics.keySet());
    String key = keys.get(random.nextInt(keys.size()));
    int choice = random.nextInt(7);
    if (choice >= 5) {
      current = environments.get(1 - environments.indexOf(current));
    } else if (choice == 4) {
      mapped = mapped.size() == 1 ? ROLES : List.of(ROLES.get(random.nextInt(2)));
    } else {
      if (choice == 0 || keys.size() == 1) {
        add();
      } else if (choice == 1) {
        current.nics.remove(key);
      } else if (choice == 2) {
        current.nics.put(key, unusedName());
      } else {
        String newKey = unusedKey();
        current.nics.put(newKey, current.nics.remove(key));
        terraform.move(current.name, key, newKey);
      }
      save();
    }
    log.add(current.name + " " + current.nics + " mapping " + mapped);
  }

  private void add() {
    current.nics.put(unusedKey(), unusedName());
  }

  // Few keys and names, so that they recur within and across the environments.
  private String unusedKey() {
    String key = "vm" + random.nextInt(current.nics.size() + 2);
    return current.nics.containsKey(key) ? unusedKey() : key;
  }

  private String unusedName() {
    String name = ROLES.get(random.nextInt(2)) + "-" + random.nextInt(current.nics.size() + 2);
    return current.nics.containsValue(name) ? unusedName() : name;
  }

  private void save() throws IOException {
    tier.environment(current.name, current.nics);
    current.currentWith = Optional.empty();
  }

  private void generate(boolean forgetsVariables, String flags) {
    Set<String> derived = new TreeSet<>();
    Set<String> rules = new TreeSet<>();
    for (String nic : forgetsVariables ? List.of("web-0") : current.nics.values()) {
      String role = nic.substring(0, nic.indexOf('-'));
      if (mapped.contains(role)) {
        derived.add(nic + " " + POOL_OF_ROLE.get(role));
        rules.add("--nic-prefix " + role + "=web-lb/" + POOL_OF_ROLE.get(role));
      }
    }
    String mapping = String.join(" ", rules);
    boolean withState = random.nextBoolean() && tier.isApplied(current.name);
    String options = mapping + flags + (withState ? " --state " + tier.stateOf(current.name) : "");
    Run run = tier.associate(forgetsVariables ? "" : current.name, options);
    log.add("generate " + options + (forgetsVariables ? " without variables" : "") + ": " + run);
    if (run.exit() != 0) {
      assertThat(run.err()).as(this::story).containsAnyOf("--allow-removals", "no mapping");
      count("refused");
      return;
    }
    for (Environment environment : environments) {
      if (!flags.isEmpty()) {
        environment.given.stream()
            .filter(member -> run.err().contains(describe(environment, member)))
            .forEach(environment.released::add);
      }
      if (flags.contains("--prune")) {
        environment.currentWith = Optional.empty();
      }
    }
    if (!forgetsVariables) {
      current.given.addAll(derived);
      current.released.removeAll(derived);
      current.currentWith = Optional.of(mapping);
      current.derived = derived;
    }
    for (Environment environment : environments) {
      environment.currentWith.ifPresent(
          same ->
              assertThat(tier.associate(environment.name, same + " --verify").exit())
                  .as(() -> "--verify in " + environment.name + " after " + story())
                  .isZero());
    }
  }

  private static String describe(Environment environment, String member) {
    String group = environment.name + "-rg/";
    return group + member.replace(" ", "/ip -> " + group + "web-lb/") + " ";
  }

  private void apply() throws IOException {
    Optional<Set<String>> after = terraform.apply(current.name);
    log.add("apply: " + after);
    if (current.currentWith.isPresent()) {
      assertThat(after).as(this::story).hasValue(current.derived);
    }
    if (after.isEmpty()) {
      count("stopped");
      return;
    }
    assertThat(after.get()).as(this::story).isSubsetOf(current.given);
    for (String member : current.live) {
      if (!after.get().contains(member)
          && current.nics.containsValue(member.substring(0, member.indexOf(' ')))) {
        assertThat(current.released).as(this::story).contains(member);
        count("released");
      }
    }
    current.live = after.get();
    count(current.currentWith.isPresent() ? "applied" : "applied stale");
  }

  private void count(String outcome) {
    outcomes.merge(outcome, 1, Integer::sum);
  }

  private String story() {
    return String.join("\n", log);
  }
}
