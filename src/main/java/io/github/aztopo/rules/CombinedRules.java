package io.github.aztopo.rules;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Several sets as one. Each is evaluated whole, so that its rules can share their indexes. */
final class CombinedRules implements RuleSet {
  private final ImmutableList<RuleSet> parts;
  private final ImmutableList<Rule> rules;

  CombinedRules(ImmutableList<RuleSet> parts) {
    Map<String, Rule> byId = new LinkedHashMap<>();
    for (RuleSet part : parts) {
      for (Rule rule : part.rules()) {
        Rule namesake = byId.putIfAbsent(rule.id(), rule);
        checkArgument(
            namesake == null || namesake.equals(rule),
            "Two rules have the id %s. Give one another with withId, or with id in a file.",
            rule.id());
      }
    }
    this.parts = parts;
    this.rules = ImmutableList.copyOf(byId.values());
  }

  @Override
  public ImmutableList<Rule> rules() {
    return rules;
  }

  @Override
  public Report evaluate(Topology topology) {
    List<Finding> findings = new ArrayList<>();
    List<NotChecked> notChecked = new ArrayList<>();
    for (RuleSet part : parts) {
      Report report = part.evaluate(topology);
      findings.addAll(report.findings());
      notChecked.addAll(report.notChecked());
    }
    return Report.of(rules, findings, notChecked);
  }
}
