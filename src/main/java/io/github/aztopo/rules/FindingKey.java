package io.github.aztopo.rules;

import static java.util.Comparator.comparing;

import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.text.Names;
import java.util.Comparator;
import java.util.Optional;

/**
 * What makes a finding the same one from run to run: its rule and its resource. Wording, origin,
 * letter case and the subscription take no part, so a state, a Terraform directory and a document
 * give the same key. Keys sort by rule, type and resource.
 *
 * @param rule the {@linkplain Rule#id id} of the rule
 * @param type the {@linkplain ResourceType#collectionName collection name} of the resource's type;
 *     empty if the finding is about no resource
 * @param resource {@code group/name} or {@code group/parent/name}; empty if it is about none
 */
public record FindingKey(String rule, String type, String resource)
    implements Comparable<FindingKey> {
  private static final Comparator<FindingKey> ORDER =
      comparing(FindingKey::rule)
          .thenComparing(FindingKey::type)
          .thenComparing(FindingKey::resource);

  /** Puts the resource in lower case. */
  public FindingKey {
    resource = Names.fold(resource);
  }

  /** The key of a finding. */
  public static FindingKey of(Finding finding) {
    return of(finding.rule(), finding.subject().resource());
  }

  static FindingKey of(String rule, Optional<Ref<?>> resource) {
    return resource
        .map(id -> new FindingKey(rule, id.type().collectionName(), id.toString()))
        .orElseGet(() -> new FindingKey(rule, "", ""));
  }

  @Override
  public int compareTo(FindingKey other) {
    return ORDER.compare(this, other);
  }
}
