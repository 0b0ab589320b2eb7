package io.github.aztopo.reach.engine;

import io.github.aztopo.model.Ref;
import io.github.aztopo.reach.engine.ParsedRule.Addresses;
import io.github.aztopo.select.Verdict;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sources, or the destinations, of a list of rules: tells which rules match a party. */
final class RuleSide {
  static final String INTERNET = "internet";
  static final String VIRTUAL_NETWORK = "virtualnetwork";
  static final String LOAD_BALANCER_TAG = "azureloadbalancer";

  /** Part of a party, and the rules that certainly and that possibly match it. */
  record Match(Party party, BitSet sure, BitSet possible) {}

  private final int rules;

  /** The rules' own addresses, then the public ones, then those of the probes. */
  private final RangeIndex<BigInteger> index;

  private final BitSet any = new BitSet();
  private final BitSet unknown = new BitSet();
  private final BitSet opaque = new BitSet();
  private final BitSet grouped = new BitSet();
  private final Map<String, BitSet> byTag = new HashMap<>();
  private final Map<Ref<?>, BitSet> byGroup = new HashMap<>();

  RuleSide(List<Addresses> sides) {
    rules = sides.size();
    List<Ranges<BigInteger>> sets = new ArrayList<>();
    for (int rule = 0; rule < rules; rule++) {
      Addresses side = sides.get(rule);
      sets.add(side.literal());
      any.set(rule, side.any());
      unknown.set(rule, !side.known());
      grouped.set(rule, !side.groups().isEmpty());
      for (String tag : side.tags()) {
        byTag.computeIfAbsent(tag, unused -> new BitSet()).set(rule);
        opaque.set(rule, opaque.get(rule) || isOpaque(tag));
      }
      for (Ref<?> group : side.groups()) {
        byGroup.computeIfAbsent(group, unused -> new BitSet()).set(rule);
      }
    }
    sets.add(AddressSpace.PUBLIC);
    sets.add(AddressSpace.PROBES);
    index = new RangeIndex<>(sets);
  }

  /** Whether only Azure knows which public addresses the tag stands for. */
  static boolean isOpaque(String tag) {
    return !tag.equals(INTERNET) && !tag.equals(VIRTUAL_NETWORK) && !tag.equals(LOAD_BALANCER_TAG);
  }

  List<Match> match(Party party, NetworkTag tag) {
    List<Match> matches = new ArrayList<>(1);
    for (NetworkTag.Share share : tag.split(party)) {
      for (RangeIndex.Part<BigInteger> part : share.party().partsIn(index)) {
        matches.add(match(party.at(part.values()), part, share.inside()));
      }
    }
    return matches;
  }

  private Match match(Party party, RangeIndex.Part<BigInteger> part, Verdict inNetwork) {
    Match match = new Match(party, part.sure().get(0, rules), part.possible().get(0, rules));
    add(match, any, Verdict.YES);
    add(match, unknown, Verdict.UNKNOWN);
    add(match, byTag.get(VIRTUAL_NETWORK), inNetwork);
    boolean probe = part.sure().get(rules + 1);
    add(match, byTag.get(LOAD_BALANCER_TAG), Verdict.of(probe));
    if (part.possible().get(rules)) {
      // Azure lists the probes' address under Internet, and a network may use public addresses,
      // but it is not documented whether a rule for Internet then applies.
      boolean surely = part.sure().get(rules) && !probe && party.network() == null;
      add(match, byTag.get(INTERNET), surely ? Verdict.YES : Verdict.UNKNOWN);
      add(match, opaque, probe ? Verdict.NO : Verdict.UNKNOWN);
      add(match, byTag.get(party.serviceTag()), Verdict.YES);
    }
    if (!grouped.isEmpty()) {
      party.groups().forEach(group -> add(match, byGroup.get(group), Verdict.YES));
      for (Ref<?> group : party.possibleGroups()) {
        add(match, group.isUnknown() ? grouped : byGroup.get(group), Verdict.UNKNOWN);
      }
    }
    return match;
  }

  private static void add(Match match, @Nullable BitSet rules, Verdict matches) {
    if (rules != null && matches != Verdict.NO) {
      match.possible().or(rules);
      if (matches == Verdict.YES) {
        match.sure().or(rules);
      }
    }
  }
}
