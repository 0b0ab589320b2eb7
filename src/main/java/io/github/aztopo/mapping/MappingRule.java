package io.github.aztopo.mapping;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Vm;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Selectors;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One rule of a {@link Mapping}: which VMs or NICs it takes, and where they go.
 *
 * <pre>{@code
 * nicPrefix("app-poc").to("app-lb")
 * vmPrefixes(Map.of("app", "app-lb", "app-admin", "admin-lb/web"))
 * sharedPrefix().except(named("*-canary"))
 * vmMap(Map.of("app_node1", "app-lb"))
 * vmPattern("vm-{tier}-{env}-*").to("lb-{tier}-{env}")
 * vmTag("tier").to("{tier}-lb").viaSubnet("data")
 * vmPrefix("web").to("web-{region}/{tag:slot}")
 * vmPattern("edge-{n}").to("edge-lb/ssh-{n}").asNatPairing()
 * }</pre>
 *
 * <p>A <b>target</b> is {@code LB} if that has one pool, {@code LB/POOL}, {@code GROUP/LB/POOL} or
 * a pool's full ID. An application gateway's pool is written the same way after {@code gateway:},
 * and an application security group as {@code asg:NAME}. It may hold the rule's captures, and the
 * {@code {region}}, {@code {zone}} or {@code {tag:NAME}} of what joins. A <b>prefix</b> matches
 * whole words, without letter case: a word ends at {@code -}, {@code _} or {@code .}, which equal
 * each other, or between a letter and a digit. A prefix with {@code *} is instead a glob over the
 * whole raw name.
 *
 * <p>A VM joins through the primary IP configuration of its primary NIC, or through the IPv6 one
 * for an IPv6 pool, unless it is in the pool through another already. Each method returns a new
 * rule. A factory throws {@link InputException} for malformed text.
 *
 * @param <T> what it takes: {@link Vm} or {@link Nic}
 */
public final class MappingRule<T extends Resource> extends Mapping {
  private final ResourceType<T> subjectType;
  private final SubjectMatcher.Factory matcher;
  private final RuleOptions<T> options;

  private MappingRule(
      ResourceType<T> subjectType, SubjectMatcher.Factory matcher, RuleOptions<T> options) {
    this.subjectType = subjectType;
    this.matcher = matcher;
    this.options = options;
  }

  private static <T extends Resource> MappingRule<T> rule(
      ResourceType<T> type, SubjectMatcher.Factory matcher) {
    return new MappingRule<>(type, matcher, new RuleOptions<>());
  }

  /** VMs whose name starts with these words. */
  public static Subjects<Vm> vmPrefix(String prefix) {
    return prefix(VM, prefix);
  }

  /** NICs whose name starts with these words, attached or not. */
  public static Subjects<Nic> nicPrefix(String prefix) {
    return prefix(NIC, prefix);
  }

  /** A table from VM prefix to target, in which the longest prefix wins. */
  public static MappingRule<Vm> vmPrefixes(Map<String, String> targets) {
    return vmPrefixes(Multimaps.forMap(targets));
  }

  /** A table from VM prefix to targets, in which the longest prefix wins. */
  public static MappingRule<Vm> vmPrefixes(Multimap<String, String> targets) {
    return rule(VM, PrefixMatcher.of(VM, targets));
  }

  /** A table from NIC prefix to target, in which the longest prefix wins. */
  public static MappingRule<Nic> nicPrefixes(Map<String, String> targets) {
    return nicPrefixes(Multimaps.forMap(targets));
  }

  /** A table from NIC prefix to targets, in which the longest prefix wins. */
  public static MappingRule<Nic> nicPrefixes(Multimap<String, String> targets) {
    return rule(NIC, PrefixMatcher.of(NIC, targets));
  }

  /**
   * Each VM joins the load balancer whose name is the same up to the first separator: {@code
   * db-poc-1} joins {@code db-lb}. That text is the capture {@code {prefix}} in {@link #pool}.
   */
  public static MappingRule<Vm> sharedPrefix() {
    return rule(VM, SharedPrefixMatcher::new);
  }

  /** A target for each VM, given as {@code NAME}, {@code GROUP/NAME}, a full ID or a key. */
  public static MappingRule<Vm> vmMap(Map<String, String> targets) {
    return vmMap(Multimaps.forMap(targets));
  }

  /** Targets for each VM, given as {@code NAME}, {@code GROUP/NAME}, a full ID or a key. */
  public static MappingRule<Vm> vmMap(Multimap<String, String> targets) {
    return rule(VM, MapMatcher.of(VM, targets));
  }

  /** A target for each NIC, given as {@code NAME}, {@code GROUP/NAME}, a full ID or a key. */
  public static MappingRule<Nic> nicMap(Map<String, String> targets) {
    return nicMap(Multimaps.forMap(targets));
  }

  /** Targets for each NIC, given as {@code NAME}, {@code GROUP/NAME}, a full ID or a key. */
  public static MappingRule<Nic> nicMap(Multimap<String, String> targets) {
    return rule(NIC, MapMatcher.of(NIC, targets));
  }

  /**
   * VMs whose whole name fits a pattern. {@code {name}} captures text that holds no separator, for
   * use in the target, and {@code *} is any text.
   */
  public static Subjects<Vm> vmPattern(String pattern) {
    return pattern(VM, pattern);
  }

  /** NICs whose whole name fits a pattern, as in {@link #vmPattern}. */
  public static Subjects<Nic> nicPattern(String pattern) {
    return pattern(NIC, pattern);
  }

  /** VMs that have a tag. Its value is the capture of the same name: {@code {tier}-lb}. */
  public static Subjects<Vm> vmTag(String tag) {
    return new Subjects<>(targets -> rule(VM, SelectorMatcher.ofTag(VM, tag, targets)));
  }

  /** NICs that have a tag. Its value is the capture of the same name. */
  public static Subjects<Nic> nicTag(String tag) {
    return new Subjects<>(targets -> rule(NIC, SelectorMatcher.ofTag(NIC, tag, targets)));
  }

  /** VMs chosen by subnet, zone, tag or any predicate: see {@link Selectors}. */
  public static Subjects<Vm> vmsThatAre(Selector<? super Vm> selector) {
    return new Subjects<>(targets -> rule(VM, SelectorMatcher.of(VM, selector, targets)));
  }

  /** NICs chosen by subnet, tag or any predicate: see {@link Selectors}. */
  public static Subjects<Nic> nicsThatAre(Selector<? super Nic> selector) {
    return new Subjects<>(targets -> rule(NIC, SelectorMatcher.of(NIC, selector, targets)));
  }

  private static <T extends Resource> Subjects<T> prefix(ResourceType<T> type, String prefix) {
    return new Subjects<>(
        targets ->
            rule(
                type,
                PrefixMatcher.of(
                    type,
                    ImmutableListMultimap.<String, String>builder()
                        .putAll(prefix, targets)
                        .build())));
  }

  private static <T extends Resource> Subjects<T> pattern(ResourceType<T> type, String pattern) {
    NamePattern parsed = NamePattern.parse(pattern);
    return new Subjects<>(targets -> rule(type, PatternMatcher.of(type, parsed, targets)));
  }

  /** Reads {@code for_each} keys instead of Azure names. Targets are still names. */
  public MappingRule<T> byKey() {
    return with(changed -> changed.byKey = true);
  }

  /** Allows a prefix, pattern or map key to take nothing, and a target not to exist. */
  public MappingRule<T> optional() {
    return with(changed -> changed.optional = true);
  }

  /** Takes only what the selector chooses too. */
  public MappingRule<T> where(Selector<? super T> selector) {
    return with(changed -> changed.filters.add(requireNonNull(selector)));
  }

  /**
   * Leaves out what the selector chooses. If that is nothing, it is taken for a typo and is an
   * error; {@code where(selector.negate())} allows it.
   */
  public MappingRule<T> except(Selector<? super T> selector) {
    return where(selector.negate()).with(changed -> changed.exceptions.add(selector));
  }

  /**
   * Names the pool for the targets that are just a load balancer or a gateway. It may use the
   * rule's captures.
   */
  public MappingRule<T> pool(String name) {
    return with(changed -> changed.pool = requireNonNull(name));
  }

  /**
   * Lists every value that a tag in the targets may have, as in {@code tagValues("slot", "blue",
   * "green")}. Any other is an error. {@link #reconcile} then takes a VM or NIC out of the pools of
   * the other values, even one that no tag names any more.
   */
  public MappingRule<T> tagValues(String tag, String... values) {
    if (values.length == 0) {
      throw new InputException("The tag " + tag + " has no values. List at least one.");
    }
    return with(changed -> changed.tagValues.put(tag, ImmutableList.copyOf(values)));
  }

  /** Reads the targets as single-port NAT rules, {@code LB/RULE}, each of which takes one NIC. */
  public MappingRule<T> asNatPairing() {
    return with(changed -> changed.natPairing = true);
  }

  /** Joins each VM through its one NIC with this name or prefix, instead of its primary NIC. */
  public MappingRule<T> viaNic(String prefix) {
    if (subjectType != VM) {
      throw new InputException(
          "A NIC rule already says which NICs join. Remove viaNic, or use a VM rule.");
    }
    Prefix parsed = Prefix.of(prefix);
    return with(changed -> changed.nic = parsed);
  }

  /**
   * Joins through the NIC that is in this subnet, given as {@code NAME}, {@code NETWORK/NAME} or
   * longer.
   */
  public MappingRule<T> viaSubnet(String subnet) {
    Selector<Resource> inSubnet = Selectors.inSubnet(subnet);
    return with(changed -> changed.subnet = inSubnet);
  }

  /** Joins through the IP configuration whose name is this, or fits this glob. */
  public MappingRule<T> viaIpConfiguration(String name) {
    return with(changed -> changed.ipConfiguration = requireNonNull(name));
  }

  /** Says which address family a dual-stack NIC joins with, where nothing tells the target's. */
  public MappingRule<T> ipVersion(IpVersion version) {
    return with(changed -> changed.ipVersion = requireNonNull(version));
  }

  /** Records where the rule was written, for its error messages. */
  public MappingRule<T> declaredAt(Origin origin) {
    return with(changed -> changed.origin = requireNonNull(origin));
  }

  private MappingRule<T> with(Consumer<RuleOptions<T>> change) {
    RuleOptions<T> changed = new RuleOptions<>(options);
    change.accept(changed);
    return new MappingRule<>(subjectType, matcher, changed);
  }

  @Override
  void apply(Derivation run, Taken hidden, Taken taken) {
    new RuleRun<>(run, subjectType, matcher.bind(run.topology, options.byKey), options)
        .apply(hidden, taken);
  }

  /**
   * The first half of a rule: VMs or NICs that still need a target.
   *
   * @param <T> {@link Vm} or {@link Nic}
   */
  public static final class Subjects<T extends Resource> {
    private final Function<ImmutableList<String>, MappingRule<T>> complete;

    private Subjects(Function<ImmutableList<String>, MappingRule<T>> complete) {
      this.complete = complete;
    }

    /** Sends them to one target or several. */
    public MappingRule<T> to(String target, String... more) {
      return complete.apply(ImmutableList.copyOf(Lists.asList(target, more)));
    }
  }
}
