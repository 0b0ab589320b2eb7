package io.github.aztopo.terraform;

import static io.github.aztopo.mapping.MappingRule.nicMap;
import static io.github.aztopo.mapping.MappingRule.nicPrefix;
import static io.github.aztopo.plumbing.ModelAccess.model;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.mapping.Associations;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.testing.Golden;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssociationsFileTest {
  private static final String POOLS = "azurerm_network_interface_backend_address_pool_association";
  private static final String NETWORK =
      "/subscriptions/s1/resourceGroups/rg/providers/Microsoft.Network/";
  private static final Mapping WEB = nicPrefix("web").to("lb/web");

  /** NICs web-1 and web-2, and the pools lb/web and lb/old, all in the root module. */
  private static Topology.Builder directory() {
    return Topology.builder()
        .resourceGroup("rg")
        .add(nic("web-1", "azurerm_network_interface.nic[\"one\"]"))
        .add(nic("web-2", "azurerm_network_interface.nic[\"two\"]"))
        .add(LoadBalancer.named("lb").origin(at("azurerm_lb.lb")))
        .add(BackendPool.named("lb/web").origin(at("azurerm_lb_backend_address_pool.web")))
        .add(BackendPool.named("lb/old").origin(at("azurerm_lb_backend_address_pool.old")));
  }

  private static Topology.Builder state() {
    return directory().subscription("s1");
  }

  private static Nic.Builder nic(String name, String address) {
    return Nic.named(name).addIpConfiguration(IpConfiguration.named("ip")).origin(at(address));
  }

  private static Origin at(String address) {
    return Origin.ofAddress(address);
  }

  private static Association member(String nic, String pool, String address) {
    return Association.toPool(nic + "/ip", "lb/" + pool).withOrigin(at(address));
  }

  private static String owned(String nic, String pool) {
    return POOLS + ".aztopo[\"rg/" + nic + "/ip|rg/lb/" + pool + "\"]";
  }

  private static AssociationsFile file(Topology.Builder topology) {
    return AssociationsFile.of(WEB.derive(topology.build()));
  }

  private static void assertRefused(AssociationsFile file, String... parts) {
    assertThatThrownBy(file::hcl)
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll(parts);
  }

  private static Associations everyKindOfEnd() {
    Topology topology =
        state()
            .add(nic("web-3", "module.vms[0].azurerm_network_interface.nic"))
            .add(nic("web-4", "data.azurerm_network_interface.old[0]").external(true))
            .add(Vm.named("vm-1").addNic("web-1"))
            .add(
                NatRule.named("lb/SSH")
                    .frontend("f")
                    .backendPort(22)
                    .origin(at("azurerm_lb_nat_rule.ssh[0]")))
            .add(member("web-2", "web", POOLS + ".by_hand"))
            .add(
                model()
                    .withAzureId(Association.toPool("web-3/ip", "lb/web"), azureId("web-3", "lb")))
            .build();
    return Mapping.of(WEB, nicMap(Map.of("web-1", "lb/ssh")).asNatPairing()).derive(topology);
  }

  private static String azureId(String nic, String loadBalancer) {
    return NETWORK
        + "networkInterfaces/"
        + nic
        + "/ipConfigurations/ip|"
        + NETWORK
        + "loadBalancers/"
        + loadBalancer
        + "/backendAddressPools/web";
  }

  @Test
  void writesAddressesLiteralsAndImports() throws IOException {
    AssociationsFile file = AssociationsFile.of(everyKindOfEnd());

    Golden.assertMatches("terraform/associations.tf", file.hcl());
    assertThat(file.notes())
        .satisfiesExactly(
            note ->
                assertThat(note)
                    .isEqualTo(
                        "rg/web-2/ip -> rg/lb/web is left to "
                            + POOLS
                            + ".by_hand, which manages it."),
            note -> assertThat(note).startsWith("Imported").contains("rg/web-3/ip -> rg/lb/web"),
            note -> assertThat(note).contains("rg/web-3. A literal ID does not follow"),
            note -> assertThat(note).startsWith("The associations wait for module.vms."));
  }

  @Test
  void writesTfvars() throws IOException {
    Golden.assertMatches(
        "terraform/associations.tfvars.json", AssociationsFile.of(everyKindOfEnd()).tfvars());
  }

  @Test
  void isTheSameOnceApplied() {
    Topology.Builder applied =
        state()
            .add(
                model()
                    .withAzureId(
                        member("web-1", "web", owned("web-1", "web")), azureId("web-1", "lb")));

    assertThat(file(applied).hcl()).isEqualTo(file(state()).hcl()).contains("\"s1/rg\",");
    assertThat(file(applied).hcl().replaceFirst("(?s)\n  # Where it was generated for.*?]\n", ""))
        .as("apart from the subscription")
        .isEqualTo(file(directory()).hcl());
  }

  @Test
  void importsNothingThatOnlyADocumentDeclares() {
    Association declared =
        Association.toPool("web-1/ip", "lb/web").withOrigin(Origin.ofLine("t.yaml", 3));

    assertThat(file(state().add(declared)).hcl()).isEqualTo(file(state()).hcl());
  }

  @Test
  void keepsTheLetterCaseOfAMembershipThatExists() {
    Association inAzure =
        model().withAzureId(Association.toPool("web-1/ip", "lb/web"), azureId("web-1", "LB"));
    String pool = "target_id = \"" + NETWORK + "loadBalancers/LB/backendAddressPools/web\"";

    assertThat(file(state().add(inAzure)).hcl()).contains(pool, azureId("web-1", "LB"));
    assertThat(file(state().add(inAzure.withOrigin(at(owned("web-1", "web"))))).hcl())
        .contains(pool)
        .doesNotContain("import");
  }

  @Test
  void neverInventsAnId() {
    assertRefused(
        file(directory().add(nic("web-3", "module.vms.azurerm_network_interface.nic"))),
        "The NIC rg/web-3 (module.vms.azurerm_network_interface.nic) is not declared in the root",
        "Give --subscription, add --state FILE if it is applied, or use the tfvars output.");
  }

  /** A NIC and its pool, each declared behind a module path such as {@code module.lb.}. */
  private static Topology.Builder split(String nicModule, String poolModule) {
    return Topology.builder()
        .resourceGroup("rg")
        .add(nic("web-1", nicModule + "azurerm_network_interface.nic"))
        .add(LoadBalancer.named("lb"))
        .add(
            BackendPool.named("lb/web")
                .origin(at(poolModule + "azurerm_lb_backend_address_pool.web")));
  }

  @Test
  void suggestsAModuleOnlyIfTheFileCanBeWrittenThere() {
    AssociationsFile together = file(split("module.app[0].", "module.app[0]."));
    Nic.Builder sibling = nic("db-1", "module.app[1].azurerm_network_interface.nic");

    assertRefused(together, "write the file for module.app[0] with --module");
    assertThat(together.inModule("module.app[0]").hcl()).doesNotContain("depends_on");
    assertRefused(file(split("", "").add(sibling)).inModule("module.app[1]"), "leave out --module");
    for (Topology.Builder hopeless :
        List.of(
            split("", "module.lb[\"web\"]."),
            split("module.vms.", "module.lb."),
            split("module.app[0].", "module.app[0].").add(sibling))) {
      assertThatThrownBy(file(hopeless)::hcl)
          .hasMessageContaining("--state FILE")
          .hasMessageNotContaining("--module");
    }
  }

  @Test
  void waitsForTheModuleCallsThatCreateItsLiteralIds() {
    AssociationsFile file =
        file(split("module.vms[0].", "module.lb[\"web\"].module.pool.").subscription("s1"));
    Topology.Builder nested = split("module.app.", "module.app.module.lb[0].").subscription("s1");

    assertThat(file.hcl())
        .containsOnlyOnce("depends_on")
        .contains("depends_on = [module.lb, module.vms]");
    assertThat(file.notes()).anyMatch(note -> note.contains("wait for module.lb, module.vms"));
    assertThat(file(nested).inModule("module.app").hcl()).contains("depends_on = [module.lb]");
  }

  @Test
  void waitsForNoDataSourceAndNoOtherState() {
    Origin pool = inFile("module.lb.azurerm_lb_backend_address_pool.web", "network.tfstate");
    Topology.Builder states =
        Topology.builder()
            .subscription("s1")
            .resourceGroup("rg")
            .add(LoadBalancer.named("lb"))
            .add(BackendPool.named("lb/web").origin(pool))
            .add(
                nic("web-1", "")
                    .origin(inFile("module.vms.azurerm_network_interface.a", "a.tfstate")));

    assertThat(file(states).hcl()).contains("depends_on = [module.vms]");
    assertThat(file(split("", "module.lb.data.").subscription("s1")).hcl())
        .doesNotContain("depends_on");
  }

  @Test
  void saysWhatAFileInAModuleCannotWaitFor() {
    AssociationsFile file =
        file(split("module.vms.", "module.lb.").subscription("s1")).inModule("module.vms");

    assertThat(file.hcl()).doesNotContain("depends_on");
    assertThat(file.notes())
        .anyMatch(
            note -> note.contains("cannot wait for module.lb.azurerm_lb_backend_address_pool.web"));
  }

  @Test
  void refersToWhatItsModuleDeclares() {
    AssociationsFile file =
        file(state()
                .add(nic("web-3", "module.vms[0].azurerm_network_interface.nic"))
                .add(
                    model()
                        .withAzureId(
                            Association.toPool("web-3/ip", "lb/web"), azureId("web-3", "lb"))))
            .inModule("module.vms[0]");

    assertThat(file.hcl())
        .contains("{ \"azurerm_network_interface.nic\" = azurerm_network_interface.nic.id },")
        .contains(NETWORK + "networkInterfaces/web-1\"")
        .contains("#   to = module.vms[0]." + owned("web-3", "web"))
        .doesNotContain("\nimport");
  }

  @Test
  void refusesAModuleThatIsMistypedOrHasSeveralInstances() {
    AssociationsFile file =
        file(
            state()
                .add(nic("web-3", "module.vms[0].azurerm_network_interface.nic"))
                .add(nic("web-4", "module.vms[1].azurerm_network_interface.nic")));

    assertRefused(
        file.inModule("module.vm[0]"), "nothing of module.vm[0]. Did you mean module.vms[0]?");
    assertRefused(
        file.inModule("module.vms[0]"), "module.vms[0], module.vms[1] run the same files");
  }

  @Test
  void aNamesakeInAnotherSubscriptionIsNeverJoined(@TempDir Path directory) throws IOException {
    String other = NETWORK.replace("/s1/", "/s2/") + "networkInterfaces/web-1";
    Topology topology = state().add(nic(other, "azurerm_network_interface.other")).build();
    AssociationsFile file =
        AssociationsFile.of(
            nicMap(Map.of(NETWORK + "networkInterfaces/web-1", "lb/web")).derive(topology));
    Path path = Files.writeString(directory.resolve("associations.tf"), file.hcl());

    assertThat(file.hcl())
        .contains("\"nic:s1/rg/web-1\" = { at = \"azurerm_network_interface.nic[one]\"")
        .isEqualTo(file.replacing(path).hcl());
  }

  @Test
  void takesNoAddressFromAnotherState() {
    Origin pool = inFile("azurerm_lb_backend_address_pool.web", "network.tfstate");
    Topology.Builder states =
        Topology.builder()
            .subscription("s1")
            .resourceGroup("rg")
            .add(LoadBalancer.named("lb"))
            .add(BackendPool.named("lb/web").origin(pool))
            .add(nic("web-1", "").origin(inFile("azurerm_network_interface.a", "a.tfstate")));

    assertThat(file(states).hcl())
        .contains("azurerm_network_interface.a.id", "/backendAddressPools/web")
        .doesNotContain("azurerm_lb_backend_address_pool.web");
    states.add(nic("web-2", "").origin(inFile("azurerm_network_interface.b", "b.tfstate")));
    assertRefused(file(states), "declared in a.tfstate, b.tfstate");
  }

  private static Origin inFile(String address, String file) {
    return new Origin(Optional.of(address), Optional.of(file), OptionalInt.empty());
  }

  @Test
  void adoptsAWholeBlock() {
    Topology.Builder state = state().add(member("web-1", "web", POOLS + ".mine[0]"));
    AssociationsFile file = file(state).adopting();

    assertThat(file.hcl())
        .endsWith(
            "moved {\n  from = " + POOLS + ".mine[0]\n  to   = " + owned("web-1", "web") + "\n}\n");
    assertThat(file.notes())
        .containsExactly("Delete the block " + POOLS + ".mine: its instances move to this file.");
  }

  @Test
  void refusesToAdoptPartOfABlockEvenAcrossModuleInstances() {
    Topology.Builder state =
        state()
            .add(member("web-1", "web", "module.m[0]." + POOLS + ".mine"))
            .add(member("web-1", "old", "module.m[1]." + POOLS + ".mine"));

    assertRefused(file(state).adopting(), "does not derive module.m[1]." + POOLS + ".mine");
  }

  @Test
  void refusesToAdoptFromOutsideItsModule() {
    Topology.Builder state =
        state()
            .add(nic("web-3", "module.vms.azurerm_network_interface.nic"))
            .add(member("web-1", "web", POOLS + ".mine"));

    assertRefused(file(state).inModule("module.vms").adopting(), "cannot reach it");
  }

  @Test
  void dropsALiveMembershipOnlyWhenAllowed() {
    AssociationsFile file = file(state().add(member("web-1", "old", owned("web-1", "old"))));

    assertRefused(file, "rg/web-1/ip -> rg/lb/old is no longer derived", "--allow-removals");
    assertThat(file.allowingRemovals().hcl()).doesNotContain("|rg/lb/old");
    assertThat(file.allowingRemovals().notes())
        .containsExactly(
            "rg/web-1/ip -> rg/lb/old is no longer derived: the next apply removes it.");
  }

  @Test
  void aMembershipInTheStateIsNotDroppedBecauseTheInputLacksItsNic() {
    AssociationsFile file =
        file(
            state()
                .add(
                    model()
                        .withAzureId(
                            Association.toPool(
                                    NETWORK + "networkInterfaces/web-9/ipConfigurations/ip",
                                    "lb/web")
                                .withOrigin(at(owned("web-9", "web"))),
                            azureId("web-9", "lb"))));

    assertRefused(file, "rg/web-9/ip -> rg/lb/web is in the file but not in this input");
    assertThat(file.allowingRemovals().hcl()).doesNotContain("web-9");
  }

  @Test
  void followsARenamedNicWithAMove() {
    assertThat(file(state().add(member("web-1", "web", owned("former", "web")))).hcl())
        .contains("from = " + owned("former", "web") + "\n  to   = " + owned("web-1", "web"));
  }

  @Test
  void refusesAKeyThatHoldsAnotherMembership() {
    assertRefused(
        file(
            state()
                .add(
                    model()
                        .withAzureId(
                            member("web-2", "web", owned("web-1", "web")),
                            azureId("web-2", "lb")))),
        "now joins rg/web-2/ip -> rg/lb/web",
        "terraform state mv");
  }

  @Test
  void afterTheApplyOnlyItsOwnAssociationsAreGone() {
    AssociationsFile file =
        file(
            state()
                .add(member("web-1", "old", owned("web-1", "old")))
                .add(member("web-2", "old", "module.m." + owned("web-2", "old"))));

    assertThat(file.topologyAfterApply().associations())
        .map(Association::key)
        .containsExactly("rg/web-1/ip|rg/lb/web", "rg/web-2/ip|rg/lb/old", "rg/web-2/ip|rg/lb/web");
    assertThat(file.inModule("module.m").topologyAfterApply().associations())
        .map(Association::key)
        .containsExactly("rg/web-1/ip|rg/lb/old", "rg/web-1/ip|rg/lb/web", "rg/web-2/ip|rg/lb/web");
  }

  @Test
  void aNameCannotLeaveItsQuotes() {
    String name = "web-3\nresource";
    Topology.Builder state =
        state()
            .add(nic(name, "azurerm_network_interface.x"))
            .add(member(name, "web", POOLS + ".x"));

    assertThat(file(state).hcl()).contains("\"nic:rg/web-3\\nresource\"").doesNotContain(name);
  }
}
