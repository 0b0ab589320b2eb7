package io.github.aztopo.rules.azure;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.concurrent.SecondThread;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * What Azure refuses, as rules of severity error, and what deploys but is broken or fragile, as
 * warnings.
 *
 * <pre>{@code
 * AzureRules.all().check(topology);
 * AzureRules.get("single-zone").evaluate(topology).findings();
 * }</pre>
 *
 * <p>One cause gives one finding. A resource that is only {@linkplain
 * io.github.aztopo.model.Resource#external described} is context and never accused. A rule that
 * needs something outside the input, or not decided until apply, reports it as not checked.
 */
public final class AzureRules {
  static final ImmutableList<Chapter> CHAPTERS =
      ImmutableList.of(
          new ReferenceRules(),
          new RegionRules(),
          new AddressSpaceRules(),
          new PrivateAddressRules(),
          new NicRules(),
          new VmRules(),
          new PublicIpRules(),
          new SkuRules(),
          new FrontendRules(),
          new PoolRules(),
          new PoolAddressRules(),
          new MembershipRules(),
          new PortRules(),
          new PortClashRules(),
          new HaPortsRules(),
          new ProbeRules(),
          new SnatRules(),
          new GlobalTierRules(),
          new GatewaySkuRules(),
          new SecurityGroupRules(),
          new ApplicationSecurityGroupRules(),
          new RouteRules(),
          new NextHopRules(),
          new PeeringRules(),
          new NatGatewayRules(),
          new AppGatewayRules(),
          new AppGatewayRoutingRules(),
          new ProfileRules(),
          new EndpointRules(),
          new MonitorRules(),
          new RoutingRules(),
          new NestingRules(),
          new NameRules(),
          new LimitRules(),
          new AvailabilityRules(),
          new InboundTrafficRules(),
          new ExposureRules(),
          new OutboundTrafficRules(),
          new AppGatewayTrafficRules());

  private static final int NICS_WORTH_A_THREAD = 1_000;

  private static final RuleSet ALL = new Catalogue();

  private AzureRules() {}

  /** Every rule, subject by subject. */
  public static RuleSet all() {
    return ALL;
  }

  /**
   * The rule with this id.
   *
   * @throws InputException if there is none, offering the nearest
   */
  public static Rule get(String id) {
    List<String> ids = new ArrayList<>();
    for (Rule rule : ALL.rules()) {
      if (rule.id().equals(id)) {
        return rule;
      }
      ids.add(rule.id());
    }
    throw new InputException("There is no rule \"" + id + "\"." + Names.suggest(id, ids));
  }

  private static final class Catalogue implements RuleSet {
    private final ImmutableList<Rule> rules;

    Catalogue() {
      ImmutableList.Builder<Rule> all = ImmutableList.builder();
      for (Chapter chapter : CHAPTERS) {
        all.addAll(chapter.rules());
      }
      rules = all.build();
    }

    @Override
    public ImmutableList<Rule> rules() {
      return rules;
    }

    @Override
    public Report evaluate(Topology topology) {
      if (topology.all(ResourceType.NIC).size() < NICS_WORTH_A_THREAD) {
        return new Inspection(topology).run(CHAPTERS);
      }
      // Chapters share nothing but the topology, so each thread inspects those that it gets to.
      Queue<Chapter> left = new ConcurrentLinkedQueue<>(CHAPTERS);
      Iterable<Chapter> claimed =
          () -> Stream.generate(left::poll).takeWhile(Objects::nonNull).iterator();
      Queue<Report> parts = new ConcurrentLinkedQueue<>();
      Runnable inspect = () -> parts.add(new Inspection(topology).run(claimed));
      try (SecondThread thread = new SecondThread()) {
        thread.submit(inspect);
        inspect.run();
      }
      return Report.of(
          rules,
          FluentIterable.from(parts).transformAndConcat(Report::findings),
          FluentIterable.from(parts).transformAndConcat(Report::notChecked));
    }
  }
}
