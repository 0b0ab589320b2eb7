package example;

import static io.github.aztopo.rules.RuleLanguage.beTagged;
import static io.github.aztopo.rules.RuleLanguage.have;
import static io.github.aztopo.rules.RuleLanguage.haveAProbe;
import static io.github.aztopo.rules.RuleLanguage.haveAtLeastMembers;
import static io.github.aztopo.rules.RuleLanguage.haveNameMatching;
import static io.github.aztopo.rules.RuleLanguage.nics;
import static io.github.aztopo.rules.RuleLanguage.pools;
import static io.github.aztopo.rules.RuleLanguage.spreadAcrossZones;
import static io.github.aztopo.rules.RuleLanguage.taggableResources;
import static io.github.aztopo.rules.RuleLanguage.vms;

import io.github.aztopo.model.Nic;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.Severity;

/** A rule pack. company-rules.yaml holds the same for the teams without Java. */
final class CompanyRules {
  static final RuleSet ALL =
      RuleSet.of(
          pools().should(haveAtLeastMembers(2).and(haveAProbe())).withId("pairs"),
          vms().should(haveNameMatching("[a-z]+-\\d+")).withId("names"),
          vms().should(spreadAcrossZones(2)).withId("zones").because("a zone can fail"),
          nics().should(have(Nic.IP_FORWARDING, false)).withId("no-routers"),
          taggableResources()
              .should(beTagged("env", "dev", "prod"))
              .withId("env")
              .withSeverity(Severity.WARNING));

  private CompanyRules() {}
}
