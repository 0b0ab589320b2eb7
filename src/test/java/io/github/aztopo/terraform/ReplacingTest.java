package io.github.aztopo.terraform;

import static io.github.aztopo.mapping.MappingRule.nicPrefix;
import static io.github.aztopo.plumbing.ModelAccess.model;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.Topologies;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The guards of the files that serve one environment, from Java. */
class ReplacingTest {
  private static final Path RECORDED = Path.of("src/test/resources/regenerating");

  @TempDir Path directory;

  private static Topology.Builder estate(String group, String... nics) {
    Topology.Builder estate =
        Topology.builder()
            .resourceGroup(group)
            .region("eastus")
            .add(VirtualNetwork.named("vnet").addPrefix("10.0.0.0/16"))
            .add(Subnet.named("vnet/web").addPrefix("10.0.1.0/24"))
            .add(LoadBalancer.named("lb").addFrontend(Frontend.named("fe").subnet("web")))
            .add(BackendPool.named("lb/web"));
    for (String nic : nics) {
      estate.add(Nic.named(nic).inSubnet("web"));
    }
    return estate;
  }

  private static AssociationsFile file(String prefix, Topology.Builder estate) {
    return AssociationsFile.of(nicPrefix(prefix).to("lb").derive(estate.build()));
  }

  private static TerraformConfiguration configuration(String prefix, Topology.Builder estate) {
    return TerraformConfiguration.of(file(prefix, estate).topologyAfterApply());
  }

  private static void assertRefused(ThrowingCallable writing, String... parts) {
    assertThatThrownBy(writing).isInstanceOf(MappingException.class).hasMessageContainingAll(parts);
  }

  private static void assertEdited(ThrowingCallable writing) {
    assertThatThrownBy(writing)
        .isInstanceOf(InputException.class)
        .hasMessageContaining("would be lost");
  }

  @Test
  void variablesDropNothingUnasked() throws IOException {
    Path path = directory.resolve("pools.auto.tfvars.json");
    Files.writeString(path, file("web", estate("prod", "web-1", "web-2")).tfvars());
    AssociationsFile narrowed = file("web-1", estate("prod", "web-1", "web-2")).replacing(path);
    AssociationsFile smaller = file("web", estate("prod", "web-1")).replacing(path);
    AssociationsFile dev = file("web", estate("dev", "web-1")).replacing(path);

    assertRefused(narrowed.pruning()::tfvars, "prod/web-2/", "--allow-removals");
    assertThat(narrowed.allowingRemovals().tfvarsNotes())
        .singleElement()
        .asString()
        .contains("prod/web-2/");
    assertRefused(smaller::tfvars, "prod/web-2/", "--allow-removals");
    assertThat(smaller.allowingRemovals().tfvars()).doesNotContain("web-2");
    assertRefused(dev.allowingRemovals()::tfvars, "prod/web-1/", "a file for each", "--prune");
    assertThat(dev.pruning().tfvarsNotes()).hasSize(2);
  }

  @Test
  void parametersDropNothingUnasked() throws IOException {
    Path path = directory.resolve("pools.parameters.json");
    AssociationsFile file = file("web", estate("prod", "web-1", "web-2"));
    Files.writeString(path, file.parameters());
    AssociationsFile narrowed = file("web-1", estate("prod", "web-1", "web-2")).replacing(path);

    assertThat(file.replacing(path).parameters()).isEqualTo(file.parameters());
    assertRefused(narrowed::parameters, "prod/web-2/", "--allow-removals");
    assertThat(narrowed.allowingRemovals().parametersNotes()).hasSize(1);
    assertRefused(file("web", estate("dev", "web-1")).replacing(path)::parameters, "--prune");

    Files.writeString(
        path, file.parameters().replace("\"nicPools\"", "\"size\": {}, \"nicPools\""));
    assertEdited(file.replacing(path)::parameters);
  }

  @Test
  void theFirstParametersDoNotReplaceALiveListUnasked() {
    Association live = model().withAzureId(Association.toPool("web-1/ipconfig1", "lb/old"), "a|b");
    Topology export = estate("prod", "web-1").add(BackendPool.named("lb/old")).add(live).build();

    assertRefused(
        AssociationsFile.of(nicPrefix("web").to("lb/web").derive(export))::parameters,
        "prod/lb/old is no longer derived");
  }

  @Test
  void aFieldAddedToVariablesIsNotLost() throws IOException {
    Path path = directory.resolve("pools.auto.tfvars.json");
    AssociationsFile file = file("web", estate("prod", "web-1"));
    Files.writeString(path, file.tfvars().replace("\"vm\":", "\"owner\": \"me\", \"vm\":"));

    assertEdited(file.replacing(path)::tfvars);
  }

  @Test
  void literalIdsCannotServeTwoEnvironments() throws IOException {
    Path path = directory.resolve("associations.tf");
    Files.writeString(path, file("web", estate("prod", "web-1").subscription("s1")).hcl());
    AssociationsFile dev = file("web", estate("dev", "web-1").subscription("s1")).replacing(path);
    AssociationsFile twin = file("web", estate("prod", "web-1").subscription("s2")).replacing(path);

    assertRefused(dev.allowingRemovals()::hcl, "would still create it here", "--prune");
    assertThat(dev.pruning().hcl()).doesNotContain("prod");
    assertRefused(twin::hcl, "/subscriptions/s1/", "a file for each subscription");
    assertThat(file("web", estate("prod", "web-1")).replacing(path).hcl())
        .as("with the subscription left out")
        .isEqualTo(Files.readString(path));
  }

  @Test
  void aConfigurationDropsNothingUnasked() throws IOException {
    Path path = directory.resolve("network.tf");
    Vm.Builder vm = Vm.named("vm").addNic("web-1");
    Files.writeString(path, configuration("web", estate("prod", "web-1", "web-2").add(vm)).hcl());
    TerraformConfiguration narrowed =
        configuration("web-1", estate("prod", "web-1", "web-2").add(vm)).replacing(path);
    TerraformConfiguration smaller = configuration("web", estate("prod", "web-1")).replacing(path);

    assertRefused(narrowed.pruning()::hcl, "prod/web-2/", "--allow-removals");
    assertThat(narrowed.allowingRemovals().notes())
        .anyMatch(note -> note.contains("no longer derived"));
    assertRefused(
        smaller.allowingRemovals()::hcl,
        "azurerm_network_interface.this[\"prod/web-2\"]",
        "The VM prod/vm",
        "--prune");
    assertThat(smaller.pruning().notes()).filteredOn(note -> note.contains("is pruned")).hasSize(3);
    assertThat(
            configuration("web", estate("prod", "web-1", "web-2", "web-3").add(vm))
                .replacing(path)
                .hcl())
        .contains("web-3");
  }

  @Test
  void aChangedValueInAConfigurationIsNotLost() throws IOException {
    Path path = directory.resolve("network.tf");
    TerraformConfiguration configuration = configuration("web", estate("prod", "web-1"));
    Files.writeString(path, configuration.hcl().replace("\n", "\r\n"));
    assertThat(configuration.replacing(path).hcl()).isEqualTo(configuration.hcl());

    Files.writeString(path, configuration.hcl().replace("10.0.1.0/24", "10.0.1.0/25"));
    assertEdited(configuration.replacing(path).pruning()::hcl);
  }

  @Test
  void aReleasedConfigurationIsReplacedUnlessASettingWasAdded() throws IOException {
    Path path = directory.resolve("network.tf");
    String released = Files.readString(RECORDED.resolve("network-0.1.0.tf.txt"));
    TerraformConfiguration configuration =
        TerraformConfiguration.of(Topologies.read(RECORDED.resolve("before.tfstate")));
    Files.writeString(path, released);
    assertThat(configuration.replacing(path).hcl()).isEqualTo(configuration.hcl());

    String subnets = "  for_each = local.topology_subnet\n";
    Files.writeString(path, released.replace(subnets, subnets + "  service_endpoints = []\n"));
    assertEdited(configuration.replacing(path)::hcl);
  }

  @Test
  void aMoveAddedByHandIsNotLost() throws IOException {
    Path path = directory.resolve("moved.tf");
    MovedBlocks moves =
        MovedBlocks.between(
            Topologies.read(RECORDED.resolve("before.tfstate")),
            estate("prod-rg", "web-1").build());
    Files.writeString(path, moves.hcl());
    assertThat(moves.replacing(path).hcl()).isEqualTo(moves.hcl());

    Files.writeString(path, moves.hcl() + "moved {\n  from = a.b\n  to = a.c\n}\n");
    assertEdited(moves.replacing(path)::hcl);
  }
}
