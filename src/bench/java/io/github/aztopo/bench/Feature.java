package io.github.aztopo.bench;

import static io.github.aztopo.mapping.MappingRule.sharedPrefix;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.Topologies;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.SinglePoints;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.diagram.Diagram;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.mapping.MappingRule;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Reach;
import io.github.aztopo.report.AssociationsReport;
import io.github.aztopo.report.CheckReport;
import io.github.aztopo.report.DiffReport;
import io.github.aztopo.report.OutageReport;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.AssociationsFile;
import io.github.aztopo.terraform.MovedBlocks;
import io.github.aztopo.terraform.TerraformConfiguration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** What is timed: each feature as a Java call and as a command. */
enum Feature {
  TOKEN_SCAN,
  READ_DERIVE_CHECK,
  READ_STATE,
  READ_PLAN,
  READ_AZURE,
  READ_DOCUMENT,
  READ_DIRECTORY,
  READ_TEMPLATE,
  LAYOUTS,
  DERIVE,
  DERIVE_ONE_POOL,
  DERIVE_PREFIX_TABLE,
  DERIVE_EXPLICIT_MAP,
  RECONCILE,
  UPDATE,
  CHECK,
  CHECK_ONE_POOL,
  CHECK_WIDE,
  CHECK_FAULTY,
  READ_PEERED,
  CHECK_PEERED,
  REACH_MAP,
  REACH_QUESTION,
  REACH_OVERLAPPING,
  CHECK_ESTATES,
  CHECK_SPOKES,
  CHECK_RULE_FILE,
  DIFF,
  OUTAGE,
  SINGLE_POINTS,
  SINGLE_POINTS_GEOGRAPHIC,
  WRITE_JSON_REPORT,
  WRITE_TFVARS,
  WRITE_PARAMETERS,
  WRITE_ASSOCIATIONS,
  REGENERATE_ASSOCIATIONS,
  WRITE_TERRAFORM,
  WRITE_MOVED,
  WRITE_YAML,
  WRITE_JSON,
  WRITE_MERMAID,
  WRITE_DOT;

  private static final Path RULE_FILE = Path.of("examples", "rules", "company.yaml");

  /**
   * Sets the feature up. The outer call, which is not timed, gives a timed one that has no index
   * built yet.
   */
  Supplier<Supplier<?>> prepare(Inputs inputs) {
    return switch (this) {
      case TOKEN_SCAN -> on(inputs.state(), Feature::scan);
      case READ_DERIVE_CHECK -> on(inputs.state(), file -> AzureRules.all().evaluate(wired(file)));
      case READ_STATE -> on(inputs.state(), Topologies::read);
      case READ_PLAN -> on(inputs.plan(), Topologies::read);
      case READ_AZURE -> on(inputs.azure(), Topologies::read);
      case READ_DIRECTORY -> on(inputs.directory(), Topologies::read);
      case READ_DOCUMENT -> on(inputs.document(), Topologies::read);
      case LAYOUTS -> on(inputs.layouts(), Topologies::read);
      case DERIVE -> derive(Topologies.read(inputs.state()), sharedPrefix());
      case DERIVE_ONE_POOL -> derive(Topologies.read(inputs.onePoolState()), sharedPrefix());
      case DERIVE_PREFIX_TABLE ->
          derive(
              Shapes.longNames(inputs.vms()),
              MappingRule.vmPrefixes(Shapes.prefixes(inputs.vms())));
      case DERIVE_EXPLICIT_MAP -> {
        Topology state = Topologies.read(inputs.state());
        yield derive(state, MappingRule.vmMap(Shapes.explicitMap(state)));
      }
      case RECONCILE -> on(wired(inputs.state()), sharedPrefix()::reconcile);
      case UPDATE ->
          on(
              wired(inputs.state()),
              topology -> topology.updateAll(ResourceType.VM, vm -> vm.withTag("slot", "green")));
      case CHECK -> on(wired(inputs.state()), AzureRules.all()::evaluate);
      case CHECK_ONE_POOL -> on(wired(inputs.onePoolState()), AzureRules.all()::evaluate);
      case CHECK_WIDE -> on(Shapes.wide(inputs.vms()), AzureRules.all()::evaluate);
      case CHECK_FAULTY ->
          on(
              Shapes.faulty(inputs.vms()),
              topology -> CheckReport.text(AzureRules.all().evaluate(topology)));
      case READ_PEERED -> on(peered(inputs), Topologies::read);
      case CHECK_PEERED -> on(Topologies.read(peered(inputs)), AzureRules.all()::evaluate);
      case REACH_MAP -> on(Topologies.read(peered(inputs)), topology -> Reach.in(topology).flows());
      case REACH_QUESTION -> {
        // One more question, of a topology that the first has prepared.
        Reach reach = Reach.in(Topologies.read(peered(inputs)));
        Supplier<?> question = () -> reach.from("svc4-0").to("svc0-lb").port(22).paths();
        var unused = question.get();
        yield () -> question;
      }
      case REACH_OVERLAPPING ->
          on(PeeredState.overlappingRules(), topology -> Reach.in(topology).flows());
      case READ_TEMPLATE -> on(inputs.template(), Topologies::read);
      case CHECK_ESTATES -> on(wired(inputs.estates()), AzureRules.all()::evaluate);
      case CHECK_SPOKES -> on(Shapes.spokes(inputs.vms()), AzureRules.all()::evaluate);
      case CHECK_RULE_FILE -> {
        RuleSet rules = Topologies.reader().add(inputs.state()).rules(RULE_FILE).read().rules();
        yield on(wired(inputs.state()), rules::evaluate);
      }
      case DIFF -> {
        Topology before = Topologies.read(inputs.state());
        yield on(
            wired(inputs.state()), after -> DiffReport.text(TopologyDiff.between(before, after)));
      }
      case OUTAGE ->
          on(
              wired(inputs.state()),
              topology -> OutageReport.text(Outage.of(topology, Failure.region("eastus"))));
      case SINGLE_POINTS ->
          on(wired(inputs.state()), topology -> OutageReport.text(SinglePoints.of(topology)));
      case SINGLE_POINTS_GEOGRAPHIC -> on(Shapes.geographic(inputs.vms()), SinglePoints::of);
      case WRITE_JSON_REPORT -> write(inputs, AssociationsReport::json);
      case WRITE_TFVARS ->
          write(inputs, associations -> AssociationsFile.of(associations).tfvars());
      case WRITE_ASSOCIATIONS ->
          write(inputs, associations -> AssociationsFile.of(associations).hcl());
      case WRITE_PARAMETERS ->
          write(inputs, associations -> AssociationsFile.of(associations).parameters());
      case REGENERATE_ASSOCIATIONS -> {
        Path file = associationsFile(inputs);
        yield write(
            inputs, associations -> AssociationsFile.of(associations).replacing(file).hcl());
      }
      case WRITE_TERRAFORM ->
          on(wired(inputs.state()), topology -> TerraformConfiguration.of(topology).hcl());
      case WRITE_MOVED -> {
        Topology after = Topologies.read(inputs.document());
        yield on(
            Topologies.read(inputs.state()), before -> MovedBlocks.between(before, after).hcl());
      }
      case WRITE_YAML -> on(wired(inputs.state()), TopologyDocument::toYaml);
      case WRITE_JSON -> on(wired(inputs.state()), TopologyDocument::toJson);
      case WRITE_MERMAID -> on(wired(inputs.state()), topology -> Diagram.of(topology).mermaid());
      case WRITE_DOT -> on(wired(inputs.state()), topology -> Diagram.of(topology).dot());
    };
  }

  /** The arguments of the nearest command, which also reads its input. Empty if there is none. */
  String command(Inputs inputs) {
    String mapped = " " + inputs.state() + " --shared-prefix";
    return switch (this) {
      case TOKEN_SCAN, READ_DERIVE_CHECK, RECONCILE, UPDATE -> "";
      case READ_STATE -> "check " + inputs.state();
      case READ_PLAN -> "check " + inputs.plan();
      case READ_AZURE -> "check " + inputs.azure();
      case READ_DIRECTORY -> "check " + inputs.directory();
      case READ_DOCUMENT -> "check " + inputs.document();
      case LAYOUTS -> "check " + inputs.layouts();
      case DERIVE -> "associate" + mapped;
      case DERIVE_ONE_POOL -> "associate " + inputs.onePoolState() + " --shared-prefix";
      case DERIVE_PREFIX_TABLE ->
          "associate "
              + document(inputs, "long-names", () -> Shapes.longNames(inputs.vms()))
              + mapping(inputs, "vmPrefix", () -> Shapes.prefixes(inputs.vms()));
      case DERIVE_EXPLICIT_MAP ->
          "associate "
              + inputs.state()
              + mapping(inputs, "vmMap", () -> Shapes.explicitMap(Topologies.read(inputs.state())));
      case CHECK -> "check" + mapped;
      case CHECK_ONE_POOL -> "check " + inputs.onePoolState() + " --shared-prefix";
      case CHECK_WIDE -> "check " + document(inputs, "wide", () -> Shapes.wide(inputs.vms()));
      case CHECK_FAULTY -> "check " + document(inputs, "faulty", () -> Shapes.faulty(inputs.vms()));
      case READ_PEERED -> "";
      case CHECK_PEERED -> "check " + peered(inputs);
      case REACH_MAP -> "reach " + peered(inputs);
      case REACH_QUESTION -> "reach " + peered(inputs) + " --from svc4-0 --to svc0-lb --port 22";
      case REACH_OVERLAPPING ->
          "reach " + document(inputs, "overlapping", PeeredState::overlappingRules);
      case READ_TEMPLATE -> "check " + inputs.template();
      case CHECK_ESTATES -> "check " + inputs.estates() + " --shared-prefix";
      case CHECK_SPOKES -> "check " + document(inputs, "spokes", () -> Shapes.spokes(inputs.vms()));
      case CHECK_RULE_FILE -> "check" + mapped + " --rules " + RULE_FILE;
      case DIFF -> "diff " + inputs.state() + " " + inputs.azure();
      case OUTAGE -> "outage" + mapped + " --region eastus";
      case SINGLE_POINTS -> "outage" + mapped;
      case SINGLE_POINTS_GEOGRAPHIC ->
          "outage " + document(inputs, "geographic", () -> Shapes.geographic(inputs.vms()));
      case WRITE_JSON_REPORT -> "associate" + mapped + " --format json";
      case WRITE_TFVARS -> "associate" + mapped + " --format tfvars";
      case WRITE_ASSOCIATIONS -> "associate" + mapped + " --format terraform";
      case WRITE_PARAMETERS -> "associate" + mapped + " --format parameters";
      case REGENERATE_ASSOCIATIONS ->
          "associate" + mapped + " --format terraform --verify --out " + associationsFile(inputs);
      case WRITE_TERRAFORM -> "convert" + mapped + " --to terraform";
      case WRITE_MOVED -> "diff " + inputs.state() + " " + inputs.document() + " --format moved";
      case WRITE_YAML -> "convert" + mapped + " --to yaml";
      case WRITE_JSON -> "convert" + mapped + " --to json";
      case WRITE_MERMAID -> "convert" + mapped + " --to mermaid";
      case WRITE_DOT -> "convert" + mapped + " --to dot";
    };
  }

  private static Path peered(Inputs inputs) {
    return inputs.file("peered.json", file -> PeeredState.write(file, inputs.vms()));
  }

  private static Path associationsFile(Inputs inputs) {
    return inputs.file(
        "associations.tf",
        file ->
            Files.writeString(
                file,
                AssociationsFile.of(sharedPrefix().derive(Topologies.read(inputs.state()))).hcl()));
  }

  private static Path document(Inputs inputs, String name, Supplier<Topology> shape) {
    return inputs.file(
        name + ".json", file -> Files.writeString(file, TopologyDocument.toJson(shape.get())));
  }

  private static String mapping(Inputs inputs, String rule, Supplier<Map<String, String>> table) {
    return " --mapping "
        + inputs.file(
            rule + ".json",
            file ->
                new ObjectMapper()
                    .writeValue(
                        file.toFile(),
                        Map.of("version", 1, "mapping", List.of(Map.of(rule, table.get())))));
  }

  private static Topology wired(Path state) {
    return Topologies.reader().add(state).mapping(sharedPrefix()).read().topology();
  }

  private static Supplier<Supplier<?>> on(Path file, Function<Path, ?> work) {
    return () -> () -> work.apply(file);
  }

  private static Supplier<Supplier<?>> on(Topology topology, Function<Topology, ?> work) {
    return () -> {
      Topology fresh = topology.toBuilder().build();
      return () -> work.apply(fresh);
    };
  }

  private static Supplier<Supplier<?>> derive(Topology topology, Mapping mapping) {
    return on(topology, fresh -> mapping.derive(fresh).vmToLoadBalancer());
  }

  private static Supplier<Supplier<?>> write(Inputs inputs, Function<Associations, String> writer) {
    Topology state = Topologies.read(inputs.state());
    return () -> {
      Associations fresh = sharedPrefix().derive(state.toBuilder().build());
      return () -> writer.apply(fresh);
    };
  }

  private static long scan(Path file) {
    try (JsonParser parser = new JsonFactory().createParser(file.toFile())) {
      long tokens = 0;
      while (parser.nextToken() != null) {
        tokens++;
      }
      return tokens;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
