package io.github.aztopo.document;

import static io.github.aztopo.rules.RuleLanguage.beBehindALoadBalancer;
import static io.github.aztopo.rules.RuleLanguage.beTagged;
import static io.github.aztopo.rules.RuleLanguage.have;
import static io.github.aztopo.rules.RuleLanguage.haveAProbe;
import static io.github.aztopo.rules.RuleLanguage.haveAtLeastMembers;
import static io.github.aztopo.rules.RuleLanguage.haveAtMost;
import static io.github.aztopo.rules.RuleLanguage.haveNoPublicEntry;
import static io.github.aztopo.rules.RuleLanguage.not;
import static io.github.aztopo.rules.RuleLanguage.pools;
import static io.github.aztopo.rules.RuleLanguage.probes;
import static io.github.aztopo.rules.RuleLanguage.taggableResources;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static io.github.aztopo.select.Selectors.inResourceGroup;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import io.github.aztopo.Topologies;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.RuleLanguage;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Run;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleFileTest {
  private static final Path COMPANY = Path.of("examples/rules/company.yaml");
  private static final Path STATE = Cases.recorded("tiers", "state.json");

  private static RuleSet rules(String... items) {
    String text = "version: 1\nrules:\n- " + String.join("\n- ", items);
    return TopologyDocument.read("r.yaml", Source.of("r.yaml", text).bytes())
        .rules(Optional.empty())
        .orElseThrow();
  }

  @Test
  void aFileGivesTheSameRulesAndFindingsAsJava() {
    RuleSet java =
        RuleSet.of(
            vms()
                .named("db-*")
                .should(haveNoPublicEntry())
                .because("databases stay private")
                .withId("private-databases"),
            pools()
                .should(haveAtLeastMembers(2).and(haveAProbe()))
                .withId("pairs")
                .withSeverity(Severity.WARNING),
            vms().named("service-*").should(not(beBehindALoadBalancer())).withId("idle"),
            taggableResources()
                .that(inResourceGroup("test-rg"))
                .should(beTagged("env", "dev", "prod"))
                .withId("owned")
                .optional(),
            probes()
                .under("*-lb")
                .should(
                    haveAtMost(Probe.INTERVAL_SECONDS, 5).or(have(Probe.PROTOCOL, "Http", "Https")))
                .withId("quick-probes")
                .withFix("Probe every five seconds."));
    Topology topology = Topologies.read(STATE);

    RuleSet file = Topologies.readRules(Path.of("examples/rules/company.yaml"));

    assertThat(file.rules())
        .map(Rule::sentence)
        .isEqualTo(Lists.transform(java.rules(), Rule::sentence));
    assertThat(file.evaluate(topology).findings())
        .isEqualTo(java.evaluate(topology).findings())
        .isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{vms: , should: {beTagged: a}} | VMs should be tagged a.",
        "{vms: {}, should: {beTagged: [a, b]}} | VMs should be tagged a=b.",
        "{vms: {}, should: {beTagged: {a: b, c: d}}} | VMs should be tagged a=b and be tagged c=d.",
        "{vms: {behind: lb}, should: {be: {inZone: [1, 2]}}} | VMs that are behind lb should be (in zone 1 or in zone 2).",
        "{vms: [{named: a}, {named: b}], should: {spreadAcrossZones: 2}} | VMs that are (named a or named b) should spread across at least 2 zones.",
        "{nics: {}, should: {have: {ipForwarding: false}}} | NICs should have ipForwarding false.",
        "{pools: {}, should: {not: [haveAProbe, {spanZones: 1}]}} | Backend pools should not (have a probe and span at least 1 zone)."
      })
  void eachFormIsRead(String item, String sentence) {
    assertThat(rules(item).rules().get(0).sentence()).isEqualTo(sentence);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{vms: {}, should: haveNoPublicEntri} | is not a condition. Did you mean haveNoPublicEntry?",
        "{vm: {}, should: haveAProbe} | Did you mean vms?",
        "{vms: {nmaed: a}, should: haveAProbe} | Did you mean named?",
        "{vms: {named: }, should: haveNoPublicEntry} | is empty",
        "{vms: {}, should: {have: {sise: a}}} | A VM has no attribute \"sise\". Did you mean size?",
        "{vms: {}, should: haveAProbe} | cannot be asked of VMs",
        "{pools: {}, should: {spreadAcrossZones: 2}} | applies only to: VM",
        "{pools: {}, should: haveAtLeastMembers} | Write this as \"haveAtLeastMembers: NUMBER\".",
        "{pools: {}, should: {haveAtLeastMembers: 0}} | Give 1 or more.",
        "{pools: {}, should: {haveAtLeastMembers: two}} | number",
        "{pools: {}, should: {haveAProbe: false}} | Write this as \"haveAProbe\".",
        "{pools: {}, should: []} | is empty",
        "{pools: {}} | needs a value for \"should\"",
        "{should: haveAProbe} | needs a selection",
        "{pools: {}, vms: {}, should: haveAProbe} | has both pools and vms",
        "{vms: {under: a}, should: haveNoPublicEntry} | has no parent",
        "{id: a b, pools: {}, should: haveAProbe} | cannot be a rule's id",
        "{id: first, pools: {}, should: haveAProbe} | The rule at r.yaml:3 has the id first too."
      })
  void aMistakeGetsItsLine(String item, String words) {
    assertThatThrownBy(() -> rules("{id: first, pools: {}, should: haveAProbe}", item))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("r.yaml:4: ")
        .hasMessageContaining(words);
  }

  /** A word whose arguments a file cannot write fails in SchemaTest, with what to do. */
  @Test
  void everyReadyConditionIsAWordOfFilesTheSchemaAndTheManual() throws IOException {
    JsonNode schema =
        new ObjectMapper().readTree(Path.of("schema/topology-v1.schema.json").toFile());
    String manual = Files.readString(Path.of("docs/rules.md"));

    for (Method method : RuleLanguage.class.getMethods()) {
      if (method.getDeclaringClass() == RuleLanguage.class && !method.getName().equals("satisfy")) {
        assertThat(RuleWords.giving(method.getReturnType()).keySet()).contains(method.getName());
        // A file writes an end and ports as plain text.
        if (!List.of("End", "PortSet").contains(method.getReturnType().getSimpleName())) {
          assertThat(schema.findValue(method.getName())).as("%s in the schema", method).isNotNull();
        }
        assertThat(manual.contains("`" + method.getName() + "("))
            .as("%s in the manual", method)
            .isTrue();
      }
    }
  }

  @Test
  void checkRunsTheRulesOfFilesAndOfItsInputs() {
    Run asOption = Run.of("check --rules " + COMPANY, STATE);

    assertThat(asOption.out()).contains("error [quick-probes] probe app-lb/");
    assertThat(Run.of("check", STATE, COMPANY).out()).isEqualTo(asOption.out());
  }

  @Test
  void checkRefusesAFileWithoutRulesAndAnIdThatIsTaken() {
    assertThat(Run.of("check --rules examples/mappings/tiers.yaml", STATE).err())
        .contains("It has no \"rules\".");
    assertThat(Run.of("check --rules " + COMPANY, STATE, COMPANY).err())
        .contains("Two rules have the id private-databases.");
  }
}
