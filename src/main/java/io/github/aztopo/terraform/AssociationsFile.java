package io.github.aztopo.terraform;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.generate.AssociationsWriter;
import io.github.aztopo.terraform.generate.Destination;
import io.github.aztopo.terraform.generate.FileOptions;
import io.github.aztopo.terraform.generate.OwnAddresses;
import io.github.aztopo.terraform.generate.ProviderChoice;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Derived associations as a file to put beside the Terraform that they were derived from.
 *
 * <pre>{@code
 * Path path = Path.of("associations.tf");
 * AssociationsFile file = AssociationsFile.of(mapping.derive(state)).replacing(path);
 * Files.writeString(path, file.hcl());
 * file.notes().forEach(System.err::println);
 * }</pre>
 *
 * <p>The file owns the instances of the association resources named {@code aztopo} in its module,
 * and no other association. They are always declared, so a VM can name them in {@code depends_on}.
 * Their keys are {@link Association#key}.
 *
 * <p>One file serves every environment of a directory. <b>Call {@link #replacing} whenever the file
 * may exist:</b> that is how it keeps the associations of the others.
 *
 * <p>It is immutable and thread-safe: each option returns a new one.
 */
public final class AssociationsFile {
  private final Associations associations;
  private final OwnAddresses own;
  private final FileOptions options;
  private final AssociationsWriter writer;

  private AssociationsFile(Associations associations, OwnAddresses own, FileOptions options) {
    this.associations = requireNonNull(associations);
    this.own = own;
    this.options = options;
    this.writer = new AssociationsWriter(associations, own, options);
  }

  /** The file for the root module. */
  public static AssociationsFile of(Associations associations) {
    return new AssociationsFile(
        associations, new OwnAddresses(ModulePath.ROOT), FileOptions.DEFAULT);
  }

  /**
   * The file for another module, such as {@code module.app}. It looks up what that module declares,
   * and gives anything else by literal ID.
   *
   * @throws InputException if the text is no module address
   */
  public AssociationsFile inModule(String address) {
    return new AssociationsFile(associations, new OwnAddresses(ModulePath.parse(address)), options);
  }

  /**
   * Takes over, with {@code moved} blocks, the derived associations that other blocks manage. The
   * {@link #notes} say which blocks to delete. Otherwise they are left where they are.
   */
  public AssociationsFile adopting() {
    return with(options.withAdopting());
  }

  /** Lets the file drop an association that is no longer derived, although its ends are here. */
  public AssociationsFile allowingRemovals() {
    return with(options.withConsent(options.consent().withRemovals()));
  }

  /**
   * Drops the associations of which the input lacks an end: those of deleted VMs, and <b>those of
   * every other environment</b>, whose plans then stop until the file is generated for them again.
   */
  public AssociationsFile pruning() {
    return with(options.withConsent(options.consent().withPruning()));
  }

  /**
   * Lets the file add or drop an association although it also serves another subscription with the
   * same names, where the change then applies too.
   */
  public AssociationsFile inAllSubscriptions() {
    return with(options.withConsent(options.consent().withAllSubscriptions()));
  }

  /**
   * Names the file that this one will replace, which is read at once if it exists. Its associations
   * stay unless {@link #allowingRemovals} or {@link #pruning} lets them go, and its moves and
   * imports stay until a state shows them applied. No text is given for a file that holds anything
   * else, such as a block that someone added.
   */
  public AssociationsFile replacing(Path file) {
    return with(options.withDestination(new Destination(file)));
  }

  /**
   * Names the state that the file will be applied to, if the input is a directory. It shows the
   * associations of a block that has been deleted, which the file then takes over. {@code
   * Topologies.reader()} passes on the state of its directory.
   *
   * @param state asked at most once, and only when the file is written
   */
  public AssociationsFile appliedTo(Supplier<Topology> state) {
    requireNonNull(state);
    return with(options.withState(Suppliers.memoize(() -> Optional.of(state.get()))));
  }

  /**
   * Sets the provider configuration, such as {@code azurerm.spoke}. By default a file in the root
   * module uses that of the NICs, if the input tells it. Otherwise it keeps that of the file that
   * it is {@linkplain #replacing replacing}.
   *
   * @throws InputException if the text is no such name
   */
  public AssociationsFile usingProvider(String name) {
    return with(options.withProvider(ProviderChoice.parse(name)));
  }

  /**
   * The text of the file.
   *
   * @throws MappingException with every reason why it cannot be written safely, such as a mapping
   *     that Azure would refuse, a removal that is not allowed, or a NIC that has neither an
   *     address in the module nor a known ID
   * @throws InputException if the file that it is {@linkplain #replacing replacing} holds someone's
   *     work
   */
  public String hcl() {
    return writer.hcl().hcl();
  }

  /**
   * What to know or do before applying the file, one line each.
   *
   * @throws MappingException as {@link #hcl} does
   */
  public ImmutableList<String> notes() {
    return writer.hcl().notes();
  }

  /**
   * In place of {@link #hcl}, for those who write the resources themselves: the text of a {@code
   * .tfvars.json} file. It has a map of each kind of association, such as {@code
   * pool_associations}, by {@linkplain Association#key key}, for {@code for_each}; {@code
   * vm_to_load_balancers}; and {@code nic_to_pools}. It holds every derived association, whoever
   * manages it now. What the input does not tell is null.
   *
   * @throws MappingException as {@link #checkedAssociations} does, or if it would drop an
   *     association unasked. A file of variables serves one environment, so it cannot keep what the
   *     input lacks.
   * @throws InputException as {@link #hcl} does
   */
  public String tfvars() {
    return writer.tfvars().hcl();
  }

  /**
   * What {@link #tfvars} drops, one line each.
   *
   * @throws MappingException as {@link #tfvars} does
   */
  public ImmutableList<String> tfvarsNotes() {
    return writer.tfvars().notes();
  }

  /**
   * In place of {@link #hcl}, for Bicep and ARM templates: the text of a parameters file. Its
   * parameter {@code nicPools} lists the pools of each NIC and IP configuration, by name.
   *
   * @throws MappingException as {@link #tfvars} does, or if a name is generated or not unique
   * @throws InputException as {@link #hcl} does
   */
  public String parameters() {
    return writer.parameters().hcl();
  }

  /**
   * What {@link #parameters} drops, one line each.
   *
   * @throws MappingException as {@link #parameters} does
   */
  public ImmutableList<String> parametersNotes() {
    return writer.parameters().notes();
  }

  /**
   * The associations, once they are known to break none of Azure's rules that held before.
   *
   * @throws MappingException with the findings that they would introduce
   */
  @CanIgnoreReturnValue
  public Associations checkedAssociations() {
    return writer.checkedAssociations();
  }

  /**
   * The topology as it will be after the apply: the input, less the associations that the file
   * owns, plus those derived. It does not ask whether the file can be written.
   */
  public Topology topologyAfterApply() {
    return writer.topologyAfterApply();
  }

  private AssociationsFile with(FileOptions changed) {
    return new AssociationsFile(associations, own, changed);
  }
}
