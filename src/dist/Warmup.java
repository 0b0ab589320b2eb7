import io.github.aztopo.cli.Main;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** Runs each command once from a checkout's root, so that the classes they load can be archived. */
final class Warmup {
  private static final String STATE = "examples/terraform/tiers/recorded/state.json";
  private static final String DOCUMENT = "examples/documents/everything.yaml";

  private Warmup() {}

  public static void main(String[] unused) {
    for (String command :
        List.of(
            "--help",
            "rules",
            "check examples/terraform/zones/recorded/terraform.tfstate --format json",
            "check examples/terraform/tiers/recorded/plan.json --format sarif",
            "check examples/terraform/subnets/recorded/arm.json examples/terraform/traffic/recorded/state.json",
            "check " + STATE,
            "check examples/terraform/tiers examples/terraform/traffic",
            "associate examples/terraform/tiers --shared-prefix --format terraform",
            "check src/test/resources/directories/random-name",
            "check examples/templates/tiers.json",
            "associate " + STATE + " --mapping examples/mappings/every-rule.yaml",
            "associate " + STATE + " --shared-prefix --format terraform",
            "associate " + STATE + " --shared-prefix --format tfvars",
            "convert " + DOCUMENT + " --to terraform",
            "convert " + DOCUMENT + " --to yaml",
            "convert " + DOCUMENT + " --to mermaid",
            "diff " + STATE + " examples/documents/tiers.yaml",
            "check " + STATE + " --shared-prefix --rules examples/rules/company.yaml",
            "reach " + STATE + " --from app-poc-1 --to db-poc-1 --port 22",
            "outage " + DOCUMENT)) {
      Main.run(
          InputStream.nullInputStream(),
          OutputStream.nullOutputStream(),
          OutputStream.nullOutputStream(),
          command.split(" "));
    }
    // Last, since it exits. It loads what only a real process does.
    Main.main(new String[] {"--version"});
  }
}
