package io.github.aztopo.terraform;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.generate.AssociationsWriter;
import io.github.aztopo.terraform.generate.AssociationsWriter.Options;
import io.github.aztopo.terraform.generate.OwnAddresses;
import io.github.aztopo.terraform.generate.ProviderChoice;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.value.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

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
 * <p>The file owns the instances of two resources in its module, and no other association: {@code
 * azurerm_network_interface_backend_address_pool_association.aztopo} and {@code
 * azurerm_network_interface_nat_rule_association.aztopo}. Both are always declared, so a VM can
 * name them in {@code depends_on}. Their keys are {@link Association#key}, in the order of {@link
 * Associations#all}.
 *
 * <p>It is immutable and thread-safe: each option returns a new one.
 */
public final class AssociationsFile {
  private final Associations associations;
  private final OwnAddresses own;
  private final Options options;
  private final AssociationsWriter writer;

  private AssociationsFile(Associations associations, OwnAddresses own, Options options) {
    this.associations = requireNonNull(associations);
    this.own = own;
    this.options = options;
    this.writer = new AssociationsWriter(associations, own, options);
  }

  /** The file for the root module. */
  public static AssociationsFile of(Associations associations) {
    return new AssociationsFile(
        associations,
        new OwnAddresses(ModulePath.ROOT),
        new Options(false, false, Optional.empty(), Optional.empty()));
  }

  /**
   * The file for another module, such as {@code module.app}. What that module declares is referred
   * to by address, and anything else by literal ID.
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
    return with(
        new Options(true, options.allowingRemovals(), options.previous(), options.provider()));
  }

  /** Lets the file drop an association that it owns although both ends still exist. */
  public AssociationsFile allowingRemovals() {
    return with(new Options(options.adopting(), true, options.previous(), options.provider()));
  }

  /**
   * Names the file that this one will replace, which is read at once if it exists. Its associations
   * count as owned, so dropping one is noticed even if the input holds no state. Its {@code moved}
   * and {@code import} blocks stay until a state shows them applied.
   */
  public AssociationsFile replacing(Path file) {
    Optional<GeneratedFile> old =
        Files.isRegularFile(file) ? GeneratedFile.recognise(Source.of(file)) : Optional.empty();
    return with(
        new Options(options.adopting(), options.allowingRemovals(), old, options.provider()));
  }

  /**
   * Sets the provider configuration, such as {@code azurerm.spoke}. By default a file in the root
   * module uses that of the NICs, if the input tells it. Otherwise it keeps that of the file that
   * it is {@linkplain #replacing replacing}.
   *
   * @throws InputException if the text is no such name
   */
  public AssociationsFile usingProvider(String name) {
    Optional<String> provider = Optional.of(ProviderChoice.parse(name));
    return with(
        new Options(options.adopting(), options.allowingRemovals(), options.previous(), provider));
  }

  /**
   * The text of the file.
   *
   * @throws MappingException with every reason why it cannot be written safely, such as a mapping
   *     that Azure would refuse, a removal that is not allowed, or a NIC that has neither an
   *     address in the module nor a known ID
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
   * .tfvars.json} file. It has four maps: {@code pool_associations} and {@code
   * nat_rule_associations}, by {@linkplain Association#key key}, for {@code for_each}; {@code
   * vm_to_load_balancers}; and {@code nic_to_pools}. It holds every derived association, whoever
   * manages it now. What the input does not tell is null.
   *
   * @throws MappingException as {@link #checkedAssociations} does, or for a removal that is not
   *     allowed
   */
  public String tfvars() {
    return writer.tfvars();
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

  private AssociationsFile with(Options changed) {
    return new AssociationsFile(associations, own, changed);
  }
}
