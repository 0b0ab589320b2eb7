package io.github.aztopo.mapping;

import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Resource;
import io.github.aztopo.select.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The modifiers of a rule. Only a fresh copy is ever changed, before its rule is made. */
final class RuleOptions<T extends Resource> {
  final List<Selector<? super T>> filters = new ArrayList<>();
  final List<Selector<? super T>> exceptions = new ArrayList<>();
  final Map<String, List<String>> tagValues = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  boolean byKey;
  boolean optional;
  boolean natPairing;
  @Nullable String pool;
  @Nullable Prefix nic;
  @Nullable Selector<Resource> subnet;
  @Nullable String ipConfiguration;
  @Nullable IpVersion ipVersion;
  @Nullable Origin origin;

  RuleOptions() {}

  RuleOptions(RuleOptions<T> other) {
    filters.addAll(other.filters);
    exceptions.addAll(other.exceptions);
    tagValues.putAll(other.tagValues);
    byKey = other.byKey;
    optional = other.optional;
    natPairing = other.natPairing;
    pool = other.pool;
    nic = other.nic;
    subnet = other.subnet;
    ipConfiguration = other.ipConfiguration;
    ipVersion = other.ipVersion;
    origin = other.origin;
  }
}
