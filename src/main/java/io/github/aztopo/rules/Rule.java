package io.github.aztopo.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.ImmutableList;
import java.net.URI;
import java.util.Optional;

/** One thing that must hold of a topology. */
public interface Rule extends RuleSet {
  /** Its stable name, such as {@code subnet-no-overlap}, which baselines and suppressions use. */
  @JsonValue
  String id();

  /** The severity of its gravest findings. */
  Severity severity();

  /** What must hold, in words. */
  String sentence();

  /** What to do about a finding, in general. Empty if there is nothing to offer. */
  String fix();

  /** The page that it rests on. Each of Azure's rules has one. */
  default Optional<URI> source() {
    return Optional.empty();
  }

  /** This rule alone. */
  @Override
  default ImmutableList<Rule> rules() {
    return ImmutableList.of(this);
  }
}
