package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.BLOCKED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;

import com.google.common.collect.Lists;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.reach.engine.ParsedRule.Addresses;
import io.github.aztopo.reach.engine.RuleSide.Match;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One direction of a security group, compiled once. */
final class Filter {
  /** Bounds the memory of the decisions that are kept. */
  private static final int MOST_KEPT = 2_000;

  /** The rules that certainly and that possibly match some packets, but for their ports. */
  private record Case(BitSet sure, BitSet possible, PortSet ports) {}

  /** The case cut down to the rules that have a say, and the ports that they let through. */
  private record Decision(Case deciding, PortSet sure, PortSet possible) {}

  private final Ref<SecurityGroup> group;
  private final Direction direction;
  private final Wording words;
  private final List<ParsedRule> rules = new ArrayList<>();
  private final BitSet doubtful = new BitSet();
  private final RuleSide sources;
  private final RuleSide destinations;
  private final RangeIndex<Integer> sourcePorts;
  private final Map<Case, Decision> decisions = new ConcurrentHashMap<>();

  Filter(Network network, Ref<SecurityGroup> group, Direction direction) {
    this.group = group;
    this.direction = direction;
    this.words = network.words();
    for (SecurityRule rule : network.topology().children(group, SECURITY_RULE)) {
      if (!SecurityRule.DIRECTION.isKnown(rule) || rule.direction() == direction) {
        rules.add(ParsedRule.of(rule));
      }
    }
    // One of unknown priority comes first. It is doubtful, so the later ones still have their say.
    rules.sort(Comparator.comparingInt(ParsedRule::priority));
    rules.addAll(ParsedRule.defaults(direction));
    for (int i = 0; i < rules.size(); i++) {
      doubtful.set(i, rules.get(i).doubt().isPresent());
    }
    sources = new RuleSide(Lists.transform(rules, ParsedRule::source));
    destinations = new RuleSide(Lists.transform(rules, ParsedRule::destination));
    sourcePorts = new RangeIndex<>(Lists.transform(rules, ParsedRule::sourcePorts));
  }

  /**
   * Adds what becomes of a trail, split by the rules that decide.
   *
   * @param place where the group is attached, such as "on its NIC"
   */
  void judge(Trail trail, NetworkTag tag, Supplier<String> place, List<Trail> out) {
    List<Match> from = sources.match(trail.from(), tag);
    List<Match> to = destinations.match(trail.to(), tag);
    // The side with more parts is put together again wherever its parts fare alike.
    boolean bySource = from.size() >= to.size();
    for (RangeIndex.Part<Integer> ports : sourcePorts.split(trail.sourcePorts())) {
      for (Match fixed : bySource ? to : from) {
        Map<Decision, List<Ranges<BigInteger>>> alike = new LinkedHashMap<>();
        for (Match varied : bySource ? from : to) {
          alike
              .computeIfAbsent(
                  decide(fixed, varied, ports.sure(), trail.currentPorts()),
                  unused -> new ArrayList<>(1))
              .add(varied.party().addresses());
        }
        alike.forEach(
            (decision, addresses) -> {
              Party source = bySource ? trail.from().at(Ranges.union(addresses)) : fixed.party();
              Party destination = bySource ? fixed.party() : trail.to().at(Ranges.union(addresses));
              Trail part = trail.between(source, destination).fromPorts(ports.values());
              out.add(
                  part.then(
                      new Gate(
                          decision.sure(),
                          decision.possible(),
                          port -> explain(decision, port, part, tag, place.get()))));
            });
      }
    }
  }

  boolean mayNamePlatform() {
    return rules.stream()
        .map(ParsedRule::destination)
        .anyMatch(
            it ->
                !it.known() || it.tags().stream().anyMatch(tag -> tag.startsWith("azureplatform")));
  }

  private Decision decide(Match one, Match other, BitSet bySourcePort, PortSet ports) {
    BitSet possible = (BitSet) one.possible().clone();
    possible.and(other.possible());
    possible.and(bySourcePort);
    BitSet sure = (BitSet) one.sure().clone();
    sure.and(other.sure());
    sure.and(bySourcePort);
    sure.andNot(doubtful);
    if (decisions.size() > MOST_KEPT) {
      decisions.clear();
    }
    return decisions.computeIfAbsent(new Case(sure, possible, ports), this::decide);
  }

  private Decision decide(Case matching) {
    Case deciding = new Case(new BitSet(), new BitSet(), matching.ports());
    PortSet undecided = matching.ports();
    PortSet mayPass = PortSet.noPorts();
    PortSet mayFail = PortSet.noPorts();
    BitSet possible = matching.possible();
    for (int i = possible.nextSetBit(0);
        i >= 0 && !undecided.isEmpty();
        i = possible.nextSetBit(i + 1)) {
      ParsedRule rule = rules.get(i);
      if (undecided.overlaps(rule.ports())) {
        PortSet hit = undecided.intersection(rule.ports());
        mayPass = rule.allows() == Verdict.NO ? mayPass : mayPass.union(hit);
        mayFail = rule.allows() == Verdict.YES ? mayFail : mayFail.union(hit);
        deciding.possible().set(i);
        if (matching.sure().get(i)) {
          deciding.sure().set(i);
          undecided = undecided.minus(hit);
        }
      }
    }
    return new Decision(deciding, mayPass.minus(mayFail), mayPass);
  }

  private Gate.Ruling explain(
      Decision decision, PortSet port, Trail trail, NetworkTag tag, String place) {
    PortSet alike = decision.deciding().ports();
    List<ParsedRule> candidates = new ArrayList<>();
    for (int i : decision.deciding().possible().stream().toArray()) {
      ParsedRule rule = rules.get(i);
      if (!rule.ports().overlaps(port)) {
        alike = alike.minus(rule.ports());
        continue;
      }
      alike = alike.intersection(rule.ports());
      candidates.add(rule);
      if (decision.deciding().sure().get(i)) {
        break;
      }
    }
    ParsedRule last = candidates.get(candidates.size() - 1);
    if (decision.sure().overlaps(port)) {
      return ruling(alike, ALLOWED, last, "allows " + packets(alike, last) + " " + place, null);
    }
    if (!decision.possible().overlaps(port)) {
      return ruling(
          alike,
          BLOCKED,
          last,
          "denies " + packets(alike, last) + " " + place,
          remedy(candidates.get(0), alike, trail));
    }
    ParsedRule open =
        candidates.stream().filter(it -> it.allows() != last.allows()).findFirst().orElse(last);
    String verb =
        open.allows() == Verdict.YES
            ? "allow "
            : open.allows() == Verdict.NO ? "deny " : "allow or deny ";
    Doubt doubt = doubtOf(open, trail, tag);
    return ruling(
        alike,
        UNKNOWN,
        open,
        "may " + verb + packets(alike, open) + " " + place + ": " + doubt.reason(),
        doubt.advice());
  }

  private String packets(PortSet ports, ParsedRule rule) {
    return (ports.equals(PortSet.allPorts()) ? "all ports" : ports)
        + (direction == Direction.INBOUND ? " in" : " out")
        + (rule.sourcePorts().equals(ParsedRule.EVERY_PORT)
            ? ""
            : " from source port " + Names.list(rule.declared().orElseThrow().sourcePorts()));
  }

  private String remedy(ParsedRule first, PortSet ports, Trail trail) {
    return "Add an "
        + Names.fold(direction.toString())
        + " rule to "
        + words.named(group)
        + " that allows "
        + ports
        + (direction == Direction.INBOUND ? " from " + trail.from() : " to " + trail.to())
        + (first.declared().isPresent() && first.priority() > 0
            ? ", with a priority below " + first.priority() + "."
            : ".");
  }

  private Gate.Ruling ruling(
      PortSet ports, Reachability verdict, ParsedRule rule, String what, @Nullable String advice) {
    Ref<?> resource = rule.declared().isPresent() ? rule.declared().get().id() : group;
    String reason =
        (rule.declared().isPresent() ? "rule " : "default rule ")
            + Holes.display(rule.name())
            + " of "
            + words.named(group)
            + " "
            + what;
    return new Gate.Ruling(
        ports,
        List.of(words.hop(Hop.Kind.SECURITY_RULE, verdict, resource, rule.name(), reason, advice)));
  }

  private record Doubt(String reason, String advice) {}

  private static Doubt doubtOf(ParsedRule rule, Trail trail, NetworkTag tag) {
    return rule.doubt()
        .or(() -> Optional.of("access").filter(unused -> rule.allows() == Verdict.UNKNOWN))
        .map(attribute -> new Doubt("the input does not tell its " + attribute, Wording.ADD_INPUT))
        .or(() -> doubtOf(rule.source(), trail.from(), "source", tag))
        .or(() -> doubtOf(rule.destination(), trail.to(), "destination", tag))
        .orElseGet(
            () ->
                new Doubt(
                    "Azure does not document whether the Internet tag covers probes and a network's own public ranges",
                    "Add a rule of lower priority number for AzureLoadBalancer or for the addresses."));
  }

  private static Optional<Doubt> doubtOf(Addresses side, Party party, String role, NetworkTag tag) {
    if (side.any()
        || side.literal().containsAll(party.addresses())
        || !Collections.disjoint(side.groups(), party.groups())) {
      return Optional.empty();
    }
    if (!side.known()) {
      return Optional.of(new Doubt("the input does not tell its " + role, Wording.ADD_INPUT));
    }
    if (side.tags().stream().anyMatch(RuleSide::isOpaque)) {
      return Optional.of(
          new Doubt(
              "only Azure knows the addresses of its service tag",
              "Look the " + role + " up in Azure's list of service tags."));
    }
    if (side.tags().contains(RuleSide.VIRTUAL_NETWORK)) {
      return tag.doubtAbout(party)
          .map(
              why ->
                  new Doubt(
                      "the VirtualNetwork tag may hold the " + role + ", since " + why,
                      "Add a rule that names the addresses, or the input that is missing."));
    }
    if (!side.groups().isEmpty()) {
      return Optional.of(
          new Doubt(
              "the " + role + "'s application security groups are not known", Wording.ADD_INPUT));
    }
    return party.each() || (party.isOnInternet() && side.literal().isEmpty())
        ? Optional.empty()
        : Optional.of(
            new Doubt(
                "the " + role + "'s address is not known",
                "Give it a static address, name its whole subnet in the rule, or ask about a state."));
  }
}
