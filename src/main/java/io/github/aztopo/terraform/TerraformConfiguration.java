package io.github.aztopo.terraform;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.generate.HclWithNotes;
import java.util.List;

/**
 * A topology as one Terraform file, for the azurerm provider from version 4.55 on.
 *
 * <pre>{@code
 * TerraformConfiguration configuration = TerraformConfiguration.of(topology);
 * Files.writeString(Path.of("network/main.tf"), configuration.hcl());
 * configuration.notes().forEach(System.err::println);
 * }</pre>
 *
 * <p>It declares networks, subnets, public IPs, NICs, load balancers with their children, Traffic
 * Manager and associations. Each resource is named {@code this} (gateway load balancers: {@code
 * gateway}) and keyed by its path in lower case, as in {@code
 * azurerm_subnet.this["shop/vnet/web"]}. Resource groups and VMs stay the user's own: the output
 * {@code vms} gives each VM's NIC IDs and zone. Instances are in the order of {@link Ref}.
 *
 * <p>It is immutable and thread-safe.
 */
public final class TerraformConfiguration {
  private final HclWithNotes written;

  private TerraformConfiguration(HclWithNotes written) {
    this.written = written;
  }

  /**
   * The configuration that creates this topology.
   *
   * @throws MappingException with every error that {@link AzureRules} find or, if there is none,
   *     with everything that is unknown or that the provider cannot express
   */
  public static TerraformConfiguration of(Topology topology) {
    List<Finding> errors = AzureRules.all().evaluate(topology).findings(Severity.ERROR);
    HclWithNotes.refuse(Lists.transform(errors, Finding::toString));
    Writability contents = new Writability(topology);
    HclWithNotes.refuse(contents.problems);
    return new TerraformConfiguration(
        new HclWithNotes(
            ConfigurationHcl.write(topology, contents.resources, contents.notes),
            ImmutableList.copyOf(contents.notes)));
  }

  /** The text of the file. */
  public String hcl() {
    return written.hcl();
  }

  /** What is left out and what to beware of, one line each. The file has them as comments too. */
  public ImmutableList<String> notes() {
    return written.notes();
  }
}
