package io.github.aztopo.terraform;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.generate.Checksum;
import io.github.aztopo.terraform.generate.ConfigurationHcl;
import io.github.aztopo.terraform.generate.Consent;
import io.github.aztopo.terraform.generate.Destination;
import io.github.aztopo.terraform.generate.HclWithNotes;
import io.github.aztopo.terraform.generate.Replacement;
import io.github.aztopo.terraform.generate.Writability;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A topology as one Terraform file, for the azurerm provider from version 4.55 on.
 *
 * <pre>{@code
 * Path path = Path.of("network/main.tf");
 * TerraformConfiguration configuration = TerraformConfiguration.of(topology).replacing(path);
 * Files.writeString(path, configuration.hcl());
 * configuration.notes().forEach(System.err::println);
 * }</pre>
 *
 * <p>It declares networks, subnets, public IPs, NICs, load balancers with their children, Traffic
 * Manager and associations. Each resource is named {@code this} (gateway load balancers: {@code
 * gateway}) and keyed by its path in lower case, as in {@code
 * azurerm_subnet.this["shop/vnet/web"]}. Resource groups and VMs stay the user's own: the output
 * {@code vms} gives each VM's NIC IDs and zone. Instances are in the order of {@link Ref}.
 *
 * <p>It is immutable and thread-safe: each option returns a new one.
 */
public final class TerraformConfiguration {
  private final Topology topology;
  private final HclWithNotes written;
  private final Optional<Destination> destination;
  private final Consent consent;
  private final Supplier<HclWithNotes> checked = Suppliers.memoize(this::check);

  private TerraformConfiguration(
      Topology topology, HclWithNotes written, Optional<Destination> destination, Consent consent) {
    this.topology = topology;
    this.written = written;
    this.destination = destination;
    this.consent = consent;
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
    String hcl = ConfigurationHcl.write(topology, contents.resources, contents.notes);
    return new TerraformConfiguration(
        topology,
        new HclWithNotes(Checksum.appendTo(hcl), ImmutableList.copyOf(contents.notes)),
        Optional.empty(),
        Consent.NONE);
  }

  /**
   * Names the file that this one will replace, which is read at once if it exists. No text is then
   * given that would lose someone's edit, or drop a resource or an association unasked.
   */
  public TerraformConfiguration replacing(Path file) {
    return new TerraformConfiguration(
        topology, written, Optional.of(new Destination(file)), consent);
  }

  /** Lets it drop an association of the file that it replaces, although its ends are here. */
  public TerraformConfiguration allowingRemovals() {
    return new TerraformConfiguration(topology, written, destination, consent.withRemovals());
  }

  /** Lets it drop the resources that the topology lacks, which the next apply then destroys. */
  public TerraformConfiguration pruning() {
    return new TerraformConfiguration(topology, written, destination, consent.withPruning());
  }

  /**
   * The text of the file.
   *
   * @throws MappingException with everything that it would drop unasked from the file that it is
   *     {@linkplain #replacing replacing}
   * @throws InputException if that file holds someone's work
   */
  public String hcl() {
    return checked.get().hcl();
  }

  /**
   * What is left out or dropped and what to beware of, one line each.
   *
   * @throws MappingException as {@link #hcl} does
   */
  public ImmutableList<String> notes() {
    return checked.get().notes();
  }

  private HclWithNotes check() {
    ImmutableList.Builder<String> notes = ImmutableList.<String>builder().addAll(written.notes());
    destination.ifPresent(
        file ->
            notes.addAll(Replacement.checkConfiguration(file, written.hcl(), topology, consent)));
    return new HclWithNotes(written.hcl(), notes.build());
  }
}
