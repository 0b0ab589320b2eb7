package io.github.aztopo.mapping;

import static io.github.aztopo.plumbing.ModelAccess.model;

import io.github.aztopo.mapping.GovernedAssociations.Alternatives;
import io.github.aztopo.mapping.SubjectMatcher.Entry;
import io.github.aztopo.mapping.SubjectMatcher.Match;
import io.github.aztopo.mapping.Targets.Target;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** One rule applied to one topology. */
final class RuleRun<T extends Resource> {
  /** A match with its subject's region, zone or tags, as far as the targets use them. */
  private record Filling(Match match, Map<String, String> facts) {}

  /** A target that exists, and where other values would lead if a tag chose it. */
  private record Destination(Target target, Optional<Alternatives> alternatives) {}

  private final Derivation run;
  private final Topology topology;
  private final ResourceType<T> type;
  private final SubjectMatcher matcher;
  private final RuleOptions<T> options;
  private final IpConfigurationChooser chooser;
  private final Map<Entry, Set<String>> placeholders = new HashMap<>();
  private final Map<Filling, List<Destination>> destinations = new HashMap<>();
  private final Set<Entry> matched = new HashSet<>();
  private final Set<Entry> used = new HashSet<>();
  private boolean undecided;

  RuleRun(Derivation run, ResourceType<T> type, SubjectMatcher matcher, RuleOptions<T> options) {
    this.run = run;
    this.topology = run.topology;
    this.type = type;
    this.matcher = matcher;
    this.options = options;
    this.chooser = new IpConfigurationChooser(topology, options);
  }

  void apply(Taken hidden, Taken taken) {
    List<T> subjects = run.subjects(type);
    try {
      Unknowns.refuse(topology.unplaced(), it -> it.is(type) && couldTake(it));
    } catch (InputException e) {
      undecided = true;
      report(matcher.label(), e);
    }
    checkListedTags();
    if (run.governed != null && type == ResourceType.VM && targetsVary()) {
      run.governed.addVaryingVmTarget();
    }
    for (T subject : subjects) {
      try {
        offer(subject, hidden, taken);
      } catch (InputException e) {
        undecided = true;
        taken.add(subject.id());
        report(matcher.label(), e);
      }
    }
    for (Entry entry : matcher.entries()) {
      if (!used.contains(entry)) {
        checkUnused(entry, subjects);
      }
    }
    // After another error, testing a selector again could only repeat it.
    if (!undecided) {
      options.exceptions.forEach(exception -> checkException(exception, subjects));
    }
  }

  /** Whether the subject decides the target. The shared prefix names none of its own. */
  private boolean targetsVary() {
    return matcher.entries().stream()
        .anyMatch(entry -> entry.targets.isEmpty() || !placeholdersOf(entry).isEmpty());
  }

  /** A mistyped exception would put in a pool just what it was to keep out. */
  private void checkException(Selector<? super T> exception, List<T> subjects) {
    if (subjects.stream().allMatch(subject -> test(exception, subject) == Verdict.NO)) {
      report(
          matcher.label(),
          new InputException(
              "Its except leaves out nothing: no "
                  + type
                  + " is "
                  + exception
                  + ". Correct it or, if that may be so, use where with the opposite selector."));
    }
  }

  private Verdict test(Selector<? super T> selector, T subject) {
    return run.judging(matcher.label(), subject, () -> selector.test(subject, topology));
  }

  private void checkListedTags() {
    for (String tag : options.tagValues.keySet()) {
      if (matcher.entries().stream()
          .flatMap(entry -> placeholdersOf(entry).stream())
          .flatMap(name -> tagOf(name).stream())
          .noneMatch(tag::equalsIgnoreCase)) {
        report(
            matcher.label(),
            new InputException(
                "It lists values of the tag " + tag + ", which no target uses. Correct the name."));
      }
    }
  }

  private void checkTagValue(T subject, String tag) {
    List<String> listed = options.tagValues.get(tag);
    String value = subject.tag(tag).orElseThrow();
    if (listed != null && !listed.contains(value)) {
      throw new InputException(
          "The tag "
              + tag
              + " of "
              + topology.displayName(subject.id())
              + " is \""
              + value
              + "\", but the rule lists only "
              + Names.list(listed)
              + ". Correct the tag, or list the value.");
    }
  }

  /** The tag whose value a placeholder stands for, if any. */
  private Optional<String> tagOf(String placeholder) {
    return matcher.capturesTag(placeholder)
        ? Optional.of(placeholder)
        : TargetTemplate.tagOf(placeholder);
  }

  private boolean couldTake(Unplaced unplaced) {
    return unplaced
        .name()
        .map(name -> matcher.couldTake(Unknowns.standIn(Ref.parse(type, name))))
        .orElse(true);
  }

  private void offer(T subject, Taken hidden, Taken taken) {
    boolean left = !hidden.covers(subject, topology);
    Selector<? super T> failed = null;
    Selector<? super T> unknown = null;
    for (Selector<? super T> filter : options.filters) {
      Verdict verdict = test(filter, subject);
      if (verdict == Verdict.NO) {
        failed = filter;
        break;
      }
      unknown = verdict == Verdict.UNKNOWN ? filter : unknown;
    }
    List<Match> matches =
        left && failed == null
            ? run.judging(matcher.label(), subject, () -> matcher.match(subject))
            : matchQuietly(subject, left);
    for (Match match : matches) {
      (failed == null ? used : matched).add(match.entry);
    }
    if (matches.isEmpty() || failed != null || !left) {
      if (run.watches(subject)) {
        String reason =
            !left
                ? "an earlier rule took it"
                : failed != null ? "the rule takes only those " + failed : matcher.whyNot(subject);
        run.trace(matcher.label(), "passes by " + subject.name() + ": " + reason);
      }
      return;
    }
    if (unknown != null) {
      throw Unknowns.about(subject, unknown, topology);
    }
    for (Match match : matches) {
      join(subject, match, taken);
    }
  }

  /**
   * For a subject that the rule will not take, an ambiguity or a failing lambda does not matter.
   */
  private List<Match> matchQuietly(T subject, boolean left) {
    try {
      return matcher.match(subject);
    } catch (RuntimeException irrelevant) {
      undecided |= !left;
      return List.of();
    }
  }

  private void join(T subject, Match match, Taken taken) {
    Map<String, String> facts = new HashMap<>();
    for (String name : placeholdersOf(match.entry)) {
      if (!match.captures.containsKey(name) && TargetTemplate.isFact(name)) {
        Optional<String> value = TargetTemplate.factOf(subject, name, topology);
        if (value.isEmpty()) {
          passByForLackOf(name, subject, match);
          return;
        }
        facts.put(name, value.get());
      }
      tagOf(name).ifPresent(tag -> checkTagValue(subject, tag));
    }
    List<Destination> found =
        destinations.computeIfAbsent(new Filling(match, facts), this::resolve);
    // An optional rule whose target is absent leaves the subject for a fallback.
    if (!found.isEmpty() || !options.optional) {
      taken.add(subject.id());
    }
    if (found.isEmpty() && run.watches(subject)) {
      run.trace(match.entry.label, "passes by " + subject.name() + ": its target does not exist");
    }
    for (Destination destination : found) {
      try {
        join(subject, destination, match.entry.label);
      } catch (InputException e) {
        report(match.entry.label, e);
      }
    }
  }

  private void join(T subject, Destination destination, String label) {
    Target target = destination.target();
    for (Ref<IpConfiguration> member : chooser.choose(subject, target)) {
      run.add(model().withRule(Association.of(member, target.id()), label));
      if (run.watches(subject)) {
        run.trace(
            label,
            "joins " + topology.displayName(member) + " to " + topology.displayName(target.id()));
      }
    }
    GovernedAssociations governed = run.governed;
    if (governed != null) {
      governed.addSubject(subject.id());
      destination
          .alternatives()
          .ifPresent(all -> governed.addChoice(subject.id(), target.id(), all));
    }
  }

  private void passByForLackOf(String fact, T subject, Match match) {
    String lack = "has no " + TargetTemplate.inWords(fact);
    if (!options.optional) {
      throw new InputException(
          "The "
              + type
              + " "
              + topology.displayName(subject.id())
              + " "
              + lack
              + " to put in the target. Give it one, leave it out, or mark the rule optional.");
    }
    if (run.watches(subject)) {
      run.trace(match.entry.label, "passes by " + subject.name() + ": it " + lack);
    }
  }

  private Set<String> placeholdersOf(Entry entry) {
    return placeholders.computeIfAbsent(
        entry,
        unused -> {
          Set<String> names = new LinkedHashSet<>();
          entry.targets.forEach(target -> names.addAll(TargetTemplate.placeholdersIn(target)));
          if (options.pool != null) {
            names.addAll(TargetTemplate.placeholdersIn(options.pool));
          }
          return names;
        });
  }

  private List<Destination> resolve(Filling filling) {
    Match match = filling.match();
    Map<String, String> values = new HashMap<>(filling.facts());
    values.putAll(match.captures);
    List<Destination> found = new ArrayList<>();
    Ref<LoadBalancer> balancer = match.loadBalancer;
    if (balancer != null) {
      resolve(match, values, unused -> balancer).ifPresent(found::add);
    }
    for (String template : match.entry.targets) {
      resolve(
              match,
              values,
              it -> TargetSyntax.parse(TargetTemplate.fill(template, it), options.natPairing))
          .ifPresent(found::add);
    }
    return found;
  }

  private Optional<Destination> resolve(
      Match match, Map<String, String> values, Function<Map<String, String>, Ref<?>> asWritten) {
    try {
      Function<Map<String, String>, Ref<?>> parse = withImpliedPrefix(asWritten, values);
      Ref<?> written = withPool(parse.apply(values), values);
      boolean absent = run.targets.isAbsent(written);
      if (absent && !options.optional && !run.hasRoomForHints()) {
        throw new InputException("There is no " + written.type() + " \"" + written + "\".");
      }
      if (absent && options.optional) {
        return Optional.empty();
      }
      Target target = run.targets.resolve(written);
      if (run.governed == null) {
        return Optional.of(new Destination(target, Optional.empty()));
      }
      run.governed.addTarget(target.id(), type);
      return Optional.of(new Destination(target, alternatives(match.entry, values, parse)));
    } catch (InputException e) {
      report(match.entry.label, e);
      return Optional.empty();
    }
  }

  /** An optional rule passes over a missing load balancer, and must not join a namesake instead. */
  private Function<Map<String, String>, Ref<?>> withImpliedPrefix(
      Function<Map<String, String>, Ref<?>> parse, Map<String, String> values) {
    Optional<String> prefix =
        options.optional ? Optional.empty() : run.targets.impliedPrefix(parse.apply(values));
    return prefix.isEmpty() ? parse : it -> TargetSyntax.withPrefix(prefix.get(), parse.apply(it));
  }

  private Ref<?> withPool(Ref<?> written, Map<String, String> values) {
    if (options.natPairing && (options.pool != null || written.type() != ResourceType.NAT_RULE)) {
      throw new InputException(
          "NAT pairing needs targets that are NAT rules, and no pool. Use a map or a pattern to LB/RULE.");
    }
    ResourceType<?> pools = TargetSyntax.poolsOf(written.type()).orElse(null);
    return options.pool != null && pools != null
        ? written.child(pools, TargetTemplate.fill(options.pool, values))
        : written;
  }

  /** Only tags vary: a machine keeps its name, region and zone for life. */
  private Optional<Alternatives> alternatives(
      Entry entry, Map<String, String> values, Function<Map<String, String>, Ref<?>> parse) {
    // A value with a slash in it is a whole path, and other values could lead anywhere.
    if (values.values().stream().anyMatch(value -> value.contains("/"))) {
      return Optional.empty();
    }
    Ref<?> written = withPool(parse.apply(values), values);
    List<Map<String, String>> fillings = List.of(values);
    Set<String> unlisted = new TreeSet<>();
    boolean varies = false;
    for (String name : placeholdersOf(entry)) {
      String tag = tagOf(name).orElse(null);
      Map<String, String> any = with(values, name, "*");
      if (tag != null && !withPool(parse.apply(any), any).equals(written)) {
        varies = true;
        if (!options.tagValues.containsKey(tag)) {
          unlisted.add(tag);
        }
        List<String> others = options.tagValues.getOrDefault(tag, List.of("*"));
        fillings =
            fillings.stream()
                .flatMap(filling -> others.stream().map(other -> with(filling, name, other)))
                .toList();
      }
    }
    List<Ref<?>> targets =
        fillings.stream().<Ref<?>>map(it -> withPool(parse.apply(it), it)).toList();
    return varies
        ? Optional.of(new Alternatives(entry.label, targets, unlisted))
        : Optional.empty();
  }

  private static Map<String, String> with(Map<String, String> values, String name, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(name, value);
    return changed;
  }

  private void checkUnused(Entry entry, List<T> subjects) {
    if (!undecided && !options.optional) {
      String reason =
          matched.contains(entry)
              ? " Its where or except leaves out all that it matches."
              : run.hasRoomForHints() ? " " + matcher.whyUnused(entry, subjects) : "";
      report(
          entry.label,
          new InputException("It takes nothing." + reason + " Correct it, or mark it optional."));
    }
    // A target that nothing joins must still exist, and a reconciliation empties it.
    if ((!options.optional || run.governed != null) && placeholdersOf(entry).isEmpty()) {
      destinations.computeIfAbsent(new Filling(entry.plainMatch.get(0), Map.of()), this::resolve);
    }
  }

  private void report(String label, InputException problem) {
    run.report(problem, options.origin == null ? label : options.origin + ": " + label);
  }
}
