package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.rules.RuleLanguage.beBehind;
import static io.github.aztopo.rules.RuleLanguage.beInSubnet;
import static io.github.aztopo.rules.RuleLanguage.beTagged;
import static io.github.aztopo.rules.RuleLanguage.frontends;
import static io.github.aztopo.rules.RuleLanguage.haveNoPublicEntry;
import static io.github.aztopo.rules.RuleLanguage.loadBalancers;
import static io.github.aztopo.rules.RuleLanguage.not;
import static io.github.aztopo.rules.RuleLanguage.pools;
import static io.github.aztopo.rules.RuleLanguage.satisfy;
import static io.github.aztopo.rules.RuleLanguage.scaleSets;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static io.github.aztopo.rules.Shop.in;
import static io.github.aztopo.rules.Shop.shop;
import static io.github.aztopo.rules.Shop.unplaced;
import static io.github.aztopo.rules.Shop.unplacedNamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.github.aztopo.model.External;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Selectors;
import io.github.aztopo.testing.Cases;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserRuleTest {
  private static final Condition<Resource> NEVER = satisfy("fly", resource -> false);
  private static final Condition<Resource> ALWAYS = not(NEVER);

  private static List<String> lines(Rule rule, Topology.Builder topology) {
    Report report = rule.evaluate(topology.build());
    assertThat(report.rules()).containsExactly(rule);
    return Stream.concat(report.findings().stream(), report.notChecked().stream())
        .map(String::valueOf)
        .toList();
  }

  private static List<String> taken(Selection<?> selection, Topology.Builder topology) {
    return Lists.transform(
        selection.should(NEVER).optional().evaluate(topology.build()).findings(),
        finding -> finding.subject().name());
  }

  @Test
  void readsAsTheSentenceThatBuiltIt() {
    UserRule rule =
        loadBalancers()
            .named("P*")
            .that(Selectors.tagged("env", "prod"))
            .should(haveNoPublicEntry());

    assertThat(rule.id())
        .isEqualTo("load-balancers-named-P*-and-tagged-env=prod-should-have-no-public-entry");
    assertThat(rule.sentence())
        .isEqualTo(
            "Load balancers that are named P* and tagged env=prod should have no public entry.");
    assertThat(rule.severity()).isEqualTo(Severity.ERROR);
    assertThat(rule.fix()).isEmpty();
    assertThat(vms().should(NEVER).because(" we say so. "))
        .hasToString("VMs should fly, because we say so.");
    assertThat(vms().should(NEVER).because("we say so").withSeverity(Severity.WARNING).id())
        .isEqualTo("vms-should-fly");
  }

  @Test
  void aFindingSaysWhatWasFoundWhyItMattersAndWhatToDo() {
    UserRule rule =
        vms()
            .should(haveNoPublicEntry())
            .optional()
            .withFix("Use the internal load balancer.")
            .withSeverity(Severity.WARNING)
            .withId("private")
            .because("databases stay private");

    assertThat(lines(rule, shop().add(in("b", "pub/web"))))
        .containsExactly(
            """
            warning [private] VM b
              b should have no public entry, but it is reached through public frontend pub/fe. Reason: databases stay private.
              Fix: Use the internal load balancer.""");
    assertThat(lines(rule, Cases.network())).isEmpty();
    assertThat(rule.severity()).isEqualTo(Severity.WARNING);
    assertThat(rule.fix()).isEqualTo("Use the internal load balancer.");
  }

  @Test
  void checkThrowsAPlainAssertionError() {
    assertThatThrownBy(() -> vms().named("a").should(NEVER).withId("r").check(shop().build()))
        .isExactlyInstanceOf(AssertionError.class)
        .hasMessageStartingWith("error [r] VM a\n  a should fly, but it does not fly.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "two words"})
  void anIdIsOneWord(String id) {
    assertThatThrownBy(() -> vms().should(NEVER).withId(id))
        .hasMessage(
            "\"" + id + "\" cannot be a rule's id. Write one word, such as private-databases.");
  }

  @Test
  void thereIsASelectionForEveryType() throws ReflectiveOperationException {
    List<ResourceType<?>> types = new ArrayList<>();
    for (Method method : RuleLanguage.class.getMethods()) {
      if (method.getReturnType() == Selection.class
          && !method.getName().equals("taggableResources")) {
        types.addAll(((Selection<?>) method.invoke(null)).types());
      }
    }

    assertThat(types).containsExactlyInAnyOrderElementsOf(ResourceType.values());
    assertThat(RuleLanguage.publicIpPrefixes()).hasToString("public IP prefixes");
  }

  @Test
  void aSelectionNarrowsStepByStep() {
    Topology.Builder shop = shop().add(in("a", "int/web")).add(in("b", "int/web"));
    Selector<Vm> zonalOnly = Selectors.matching("early", vm -> vm.zone().orElseThrow().equals("2"));

    assertThat(taken(vms().behind("int").that(Selectors.inZone("2")), shop)).containsExactly("b");
    assertThat(taken(pools().under("p*").named("w*"), shop)).containsExactly("pub/web");
    assertThat(taken(vms().named("c").that(zonalOnly), shop.add(Vm.named("zoneless"))))
        .containsExactly("c");
    assertThat(pools().under("pub")).hasToString("backend pools that are under pub");
    assertThatThrownBy(() -> vms().under("x")).hasMessage("A VM has no parent. Use named instead.");
  }

  @Test
  void aSelectionThatTakesNothingFails() {
    String fix =
        "\n  Fix: Correct the selection, or mark the rule optional if it may take nothing.";

    assertThat(lines(vms().named("db-*").should(ALWAYS).withId("r"), shop()))
        .containsExactly(
            "error [r] topology\n  The rule checks nothing, as there are no VMs that are named db-*. The VMs are: a, b, c."
                + fix);
    assertThat(lines(scaleSets().should(ALWAYS).withId("r"), shop()))
        .containsExactly(
            "error [r] topology\n  The rule checks nothing, as there are no scale sets." + fix);
  }

  @Test
  void aNameThatMatchesNothingFailsOnlyARuleThatTakesSomething() {
    assertThat(lines(vms().should(beInSubnet("apps")).optional().withId("r"), shop()))
        .containsExactly(
            "error [r] topology\n  There is no subnet \"apps\". Did you mean app?\n  Fix: Correct the name in the rule.");
    assertThat(lines(scaleSets().should(beBehind("nowhere")).optional(), shop())).isEmpty();
  }

  @Test
  void whatMayBeSelectedIsNotCheckedUnlessItPassesAnyway() {
    Topology.Builder shop = shop().add(Vm.named("x").addUnknownAttribute("tags"));
    Selection<Vm> databases = vms().that(Selectors.tagged("db"));

    assertThat(lines(databases.should(NEVER).withId("r"), shop))
        .containsExactly(
            "not checked [r] VM x: The rule may apply to it, but it is not known whether it is tagged db.");
    assertThat(lines(databases.should(ALWAYS).withId("r"), shop))
        .containsExactly(
            "not checked [r] topology: It is not known whether there are any VMs that are tagged db.");
    assertThat(lines(databases.should(ALWAYS).optional(), shop)).isEmpty();
    assertThat(lines(vms().named("x").should(beTagged("db")).withId("r"), shop))
        .containsExactly(
            "not checked [r] VM x: It should be tagged db, but it is not known whether it is tagged db.");
  }

  @Test
  void whatTheTopologyDoesNotDescribeIsNotCheckedIfItsNameFits() {
    Rule rule = vms().named("db-*").should(NEVER).withId("r");
    String unplaced = "not checked [r] x.y: Apply it first.";

    assertThat(lines(rule, shop().add(unplaced(VM)))).containsExactly(unplaced);
    assertThat(lines(rule, shop().add(unplacedNamed(VM, "db-1")))).containsExactly(unplaced);
    assertThat(lines(rule, shop().add(External.of(VM, "hub/db-9"))))
        .containsExactly(
            "not checked [r] VM db-9: It is managed elsewhere. Add the input that defines it.");
    Topology.Builder others =
        shop()
            .add(unplacedNamed(VM, "web-1"))
            .add(unplaced(NIC))
            .add(External.of(VM, "hub/web-9"))
            .add(External.of(NIC, "hub/db-nic"));
    assertThat(lines(rule, others)).singleElement().asString().contains("checks nothing");
  }

  @Test
  void inlineChildrenMayHideInTheirParents() {
    Topology.Builder shop =
        shop()
            .add(unplacedNamed(LOAD_BALANCER, "new"))
            .add(LoadBalancer.named("x").addUnknownAttribute("frontends"));

    assertThat(lines(frontends().named("fe").should(ALWAYS).withId("r"), shop))
        .containsExactly(
            "not checked [r] x.y: Apply it first.",
            "not checked [r] load balancer x: Its frontends are not known.");
  }

  @Test
  void aParentManagedElsewhereMayHoldWhatIsSelected() {
    Rule rule = pools().named("api").should(ALWAYS).withId("r");
    String open =
        "not checked [r] topology: It is not known whether there are any backend pools that are named api.";

    assertThat(lines(rule, shop().add(External.of(LOAD_BALANCER, "hub/far"))))
        .containsExactly(open);
    assertThat(lines(rule, shop().add(LoadBalancer.named("far").external(true))))
        .containsExactly(open);
    assertThat(lines(rule, shop().add(External.of(VM, "hub/far"))))
        .singleElement()
        .asString()
        .contains("checks nothing");
  }
}
