package io.github.aztopo.mapping;

import static io.github.aztopo.mapping.Derived.estate;
import static io.github.aztopo.mapping.Derived.pairs;
import static io.github.aztopo.mapping.Derived.problems;
import static io.github.aztopo.mapping.MappingRule.nicMap;
import static io.github.aztopo.mapping.MappingRule.nicPattern;
import static io.github.aztopo.mapping.MappingRule.nicPrefixes;
import static io.github.aztopo.mapping.MappingRule.nicTag;
import static io.github.aztopo.mapping.MappingRule.nicsThatAre;
import static io.github.aztopo.mapping.MappingRule.sharedPrefix;
import static io.github.aztopo.mapping.MappingRule.vmMap;
import static io.github.aztopo.mapping.MappingRule.vmPattern;
import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static io.github.aztopo.mapping.MappingRule.vmPrefixes;
import static io.github.aztopo.mapping.MappingRule.vmTag;
import static io.github.aztopo.mapping.MappingRule.vmsThatAre;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.select.Selectors;
import io.github.aztopo.testing.Cases;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameMatchingTest {
  @ParameterizedTest
  @CsvSource({
    "app, app-1, true",
    "app, APP01, true",
    "app, app, true",
    "app, app.x, true",
    "app, apple-1, false",
    "app, ap, false",
    "app, my-app, false",
    "node1, node10, false",
    "node1, node1a, true",
    "node1, node1_0, true",
    "app-poc, App_Poc.1, true",
    "app-poc, apppoc, false",
    "web-, web-a, true",
    "web-, web1, false",
    "web-, web, false",
    "app*, apple-1, true",
    "app-*, app_1, false",
    "*-db, x-db, true",
    "*-db, x-db-1, false",
    "a*b*b, abb, true",
    "a*b*b, ab, false",
    "a*x*b, ab, false",
    "ab*ba, aba, false",
    "*, any, true"
  })
  void aPrefixMatchesWholeWordsAndAGlobRawText(String prefix, String name, boolean takes) {
    assertThat(pairs(vmPrefix(prefix).to("lb").optional(), estate(name, "lb/p")))
        .hasSize(takes ? 1 : 0);
  }

  @Test
  void theLongestPrefixOfATableWinsWhileRulesAddUp() {
    Topology.Builder estate = estate("app-1 app-admin-1", "lb/all lb/admin");

    assertThat(pairs(vmPrefixes(Map.of("app", "lb/all", "app-admin", "lb/admin")), estate))
        .containsExactly("app-1>lb/all", "app-admin-1>lb/admin");
    assertThat(pairs(nicPrefixes(Map.of("app*", "lb/all", "*admin*", "lb/admin")), estate))
        .containsExactly("app-1>lb/all", "app-admin-1>lb/admin");
    assertThat(
            pairs(
                Mapping.of(vmPrefix("app").to("lb/all"), vmPrefix("app-admin").to("lb/admin")),
                estate))
        .containsExactly("app-1>lb/all", "app-admin-1>lb/admin", "app-admin-1>lb/all");
  }

  @Test
  void twoSpellingsOfAPrefixAreOneEntry() {
    assertThat(pairs(vmPrefixes(Map.of("a-b", "lb/x", "A_B", "lb/y")), estate("a.b", "lb/x lb/y")))
        .containsExactly("a.b>lb/x", "a.b>lb/y");
  }

  @Test
  void equallyLongPrefixesAreAmbiguousUnlessALongerOneWins() {
    Topology.Builder estate = estate("app-web", "lb/x lb/y");

    assertThat(problems(vmPrefixes(Map.of("app", "lb/x", "*web", "lb/y")), estate))
        .containsExactly(
            "table of 2 VM prefixes: app-web fits both *web and app, which are equally long. Make one longer.");
    assertThat(
            pairs(
                vmPrefixes(Map.of("app", "lb/x", "*web", "lb/x", "app-web", "lb/y")).optional(),
                estate))
        .containsExactly("app-web>lb/y");
  }

  @Test
  void aPrefixThatTakesNothingSaysWhy() {
    assertThat(
            problems(
                vmPrefixes(
                    Map.of(
                        "app",
                        "app-lb",
                        "app-poc",
                        "app-lb",
                        "db_node",
                        "db-lb",
                        "servise-poc",
                        "db-lb")),
                Cases.tiers()))
        .containsExactly(
            "VM prefix app -> app-lb: It takes nothing. A longer prefix takes every VM that it matches. Correct it, or mark it optional.",
            "VM prefix db_node -> db-lb: It takes nothing. No VM's name matches it. It fits for_each keys, which a rule reads with byKey. Correct it, or mark it optional.",
            "VM prefix servise-poc -> db-lb: It takes nothing. No VM's name matches it. Did you mean service-poc? Correct it, or mark it optional.");
    assertThat(problems(vmPrefix("dv").to("db-lb").byKey(), Cases.tiers().add(Vm.named("keyless"))))
        .containsExactly(
            "VM prefix dv -> db-lb: It takes nothing. No VM's key matches it. Did you mean db? Correct it, or mark it optional.");
  }

  @Test
  void onlyTheFirstTwentyErrorsLookForNearMisses() {
    Map<String, String> table =
        IntStream.range(10, 40).boxed().collect(Collectors.toMap(i -> "x" + i, i -> "lb" + i));

    assertThat(problems(vmPrefixes(table), estate("x1", "lb1/p")))
        .hasSize(60)
        .contains(
            "VM prefix x20 -> lb20: It takes nothing. Correct it, or mark it optional.",
            "VM prefix x20 -> lb20: There is no load balancer \"lb20\".")
        .filteredOn(problem -> problem.contains("Did you mean"))
        .hasSize(20);
  }

  @Test
  void aSharedPrefixEndsAtTheFirstSeparator() {
    assertThat(pairs(sharedPrefix(), estate("app1-x DB_poc-1 db1 web", "app2-lb/p db.lb/p web/p")))
        .containsExactly("DB_poc-1>db.lb/p", "web>web/p");
  }

  @Test
  void aSharedPrefixNeverTakesTheFirstOfTwo() {
    assertThat(problems(sharedPrefix(), estate("app-1 app-2", "app-lb/p app-ilb/p")))
        .containsExactly(
            "shared prefix: 2 load balancers share the prefix app: app-ilb, app-lb. Leave those VMs out, and send them to one with a VM prefix.");
    assertThat(
            pairs(
                sharedPrefix().except(Selectors.named("app-*")),
                estate("app-1 db-1", "app-lb/p app-ilb/p db-lb/p")))
        .containsExactly("db-1>db-lb/p");
  }

  @Test
  void aSharedPrefixThatTakesNothingSaysWhy() {
    assertThat(
            problems(sharedPrefix(), estate("app-1", "").add(BackendPool.named("app-typo/p")))
                .get(0))
        .contains("There is no load balancer in the input.");
    assertThat(
            problems(sharedPrefix(), estate("", "app-lb/p").add(Vm.named("vm1").key("app_1")))
                .get(0))
        .contains(
            "No VM's name starts with the prefix of a load balancer: app. It fits for_each keys");
    assertThat(
            problems(sharedPrefix(), estate("", "app-lb/p").add(Vm.named("vm1").key("db_1")))
                .get(0))
        .doesNotContain("for_each");
  }

  @Test
  void aMapTakesNamesPathsAndKeys() {
    assertThat(
            pairs(
                vmMap(
                    Map.of(
                        "APP-poc-1", "app-lb", "app_node1", "db-lb", "test-rg/db-poc-2", "db-lb")),
                Cases.tiers()))
        .containsExactly(
            "app-poc-1-nic>app-lb/app-address-pool",
            "app-poc-1-nic>db-lb/db-address-pool",
            "db-nic-1-2-nic>db-lb/db-address-pool");
    assertThat(
            pairs(
                nicMap(Map.of("a/b/c", "lb")),
                estate("", "lb/p").add(Nic.named("n").key("a/b/c").inSubnet("app"))))
        .containsExactly("n>lb/p");
  }

  @Test
  void aMapKeyThatMeansTwoVmsIsAnError() {
    Topology.Builder estate =
        estate("a", "lb/p")
            .add(Nic.named("b").inSubnet("app"))
            .add(Vm.named("b").key("a").addNic("b"));

    assertThat(problems(vmMap(Map.of("a", "lb")), estate))
        .containsExactly(
            "VM map a -> lb: \"a\" is the name or key of 2 VMs: test-rg/a, test-rg/b. Write one of those.");
    assertThat(pairs(vmMap(Map.of("a", "lb")).byKey(), estate)).containsExactly("b>lb/p");
  }

  @Test
  void aMapKeyThatTakesNothingOffersTheNearest() {
    assertThat(
            problems(
                vmMap(Map.of("app_nod1", "app-lb", "test-rg/db-po-1", "db-lb")), Cases.tiers()))
        .satisfiesExactly(
            key -> assertThat(key).contains("No VM has that name or key. Did you mean app_node1?"),
            path -> assertThat(path).contains("Did you mean test-rg/db-poc-1?"));
    assertThat(problems(vmMap(Map.of("app-poc-1", "app-lb")).byKey(), Cases.tiers()).get(0))
        .contains("No VM has that key.")
        .doesNotContain("mean app-poc");
  }

  @ParameterizedTest
  @CsvSource({
    "vm-{t}-{e}-*, VM_web.prod-01-a, lb-{t}-{e}, lb-web-prod", "web{n}, web12, p{n}, p12",
        "{t}*, web12-a, {t}, web12", "*{n}, a-b-12, p{n}, p12",
    "*{n}, ab12, {n}, ab12", "{t}x, axbx, {t}, axb", "*-{t}-*, a-x-X-b, {t}, x",
        "{a}-*-{b}, x-y-z-w, {a}{b}, xw"
  })
  void aPatternCapturesTextForItsTarget(
      String pattern, String name, String target, String balancer) {
    assertThat(pairs(vmPattern(pattern).to(target), estate(name, balancer + "/p")))
        .containsExactly(name + ">" + balancer + "/p");
  }

  @ParameterizedTest
  @CsvSource({"vm-{t}, vm-a-b", "vm-{t}, vm-", "vm-{t}*, vm--a", "{t}-x, a-xy", "x-{t}, ax-b"})
  void aPatternFitsTheWholeName(String pattern, String name) {
    assertThat(problems(nicPattern(pattern).to("{t}"), estate(name, "")))
        .containsExactly(
            "NIC pattern "
                + pattern
                + " -> {t}: It takes nothing. It must fit a whole name, and no NIC's does: "
                + name
                + ". Correct it, or mark it optional.");
  }

  @Test
  void aNameThatFitsInTwoWaysIsAnError() {
    assertThat(problems(vmPattern("*-{t}-*").to("{t}"), estate("a-x-y-x-b", "x/p")))
        .containsExactly(
            "VM pattern *-{t}-* -> {t}: a-x-y-x-b fits in two ways: {t} could be x or y. Make the pattern more exact.");
  }

  @Test
  void manyStarsDoNotBacktrack() {
    String pattern = "*a".repeat(499) + "*b";

    assertThat(
            pairs(
                Mapping.of(
                    vmPattern(pattern).to("lb").optional(), vmPrefix(pattern).to("lb").optional()),
                estate("a".repeat(1_000), "lb/p")))
        .isEmpty();
    assertThatThrownBy(() -> vmPattern(pattern + "c"))
        .hasMessageStartingWith("A pattern has 1 to 1000 characters.");
  }

  @ParameterizedTest
  @CsvSource({
    "a{b, x, no part of a capture", "a}b}, x, no part of a capture", "a{}, x, no part of a capture",
        "{a}{b}, x, Put a separator before {b}",
    "{a}-{a}, x, captures {a} twice", "' ', x, A pattern has 1 to",
        "{tier}, {teir}, Did you mean tier?", "a, {b}, which the rule does not capture",
    "{a}, {a, never closed", "a, ' ', A target cannot be empty"
  })
  void malformedTextIsRefusedAtOnce(String pattern, String target, String message) {
    assertThatThrownBy(() -> vmPattern(pattern).to(target))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anEmptyPrefixIsRefused() {
    assertThatThrownBy(() -> vmPrefix("").to("lb"))
        .hasMessage("A prefix cannot be empty. To take every name, write *.");
  }

  @Test
  void tagsZonesSubnetsAndPredicatesChoose() {
    Topology.Builder estate =
        estate("plain", "web-lb/p")
            .add(Nic.named("n").putTag("role", "web").inSubnet("db"))
            .add(Vm.named("v").putTag("Tier", "web").zone("2").addNic("n"));

    assertThat(
            List.of(
                vmTag("tier").to("{tier}-lb"),
                nicTag("role").to("{role}-lb"),
                vmsThatAre(Selectors.inZone("2")).to("web-lb"),
                vmsThatAre(Selectors.inSubnet("db")).to("web-lb"),
                nicsThatAre(Selectors.<Nic>matching("short", nic -> nic.name().length() == 1))
                    .to("web-lb")))
        .allSatisfy(rule -> assertThat(pairs(rule, estate)).containsExactly("n>web-lb/p"));
    assertThat(problems(vmTag("tier=web").to("web-lb"), estate).get(0))
        .contains("A tag rule takes a name alone");
    assertThat(problems(vmsThatAre(Selectors.tagged("tier", "WEB")).to("web-lb"), estate))
        .containsExactly(
            "VMs tagged tier=WEB -> web-lb: It takes nothing. No VM is tagged tier=WEB. Correct it, or mark it optional.");
  }
}
