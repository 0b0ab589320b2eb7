import examples.Counted;
import examples.Subnets;
import examples.Tiers;
import examples.Traffic;
import examples.Zones;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Prints what the released examples/java builds, so that two jars can be compared. */
final class ReleasedExamples {
  private ReleasedExamples() {}

  public static void main(String[] unused) throws IOException {
    Path variables = Path.of("examples/java/examples");
    for (Topology topology :
        List.of(
            Tiers.topology().with(Tiers.MAPPING.derive(Tiers.topology()).all()),
            Subnets.topology(variables.resolve("subnets.tfvars.json"), "Dev"),
            Counted.topology("avd-std", "avd-gpu"),
            Zones.topology(Zones.hosts(3)),
            Traffic.topology(variables.resolve("traffic.tfvars.json")))) {
      System.out.println(TopologyDocument.toYaml(topology));
    }
    Vm vm = Vm.named("shop/web-1").region("East US").putTag("role", "web").build();
    System.out.println(vm.region() + " " + vm.tags());
  }
}
