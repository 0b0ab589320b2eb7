package io.github.aztopo.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.io.CharSource;
import io.github.aztopo.Topologies;
import io.github.aztopo.analysis.SinglePoints;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.diagram.Diagram;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.hcl.Evaluator;
import io.github.aztopo.hcl.Scope;
import io.github.aztopo.hcl.functions.Context;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.mapping.MappingRule;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.report.CheckReport;
import io.github.aztopo.report.DiffReport;
import io.github.aztopo.report.OutageReport;
import io.github.aztopo.rules.Baseline;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.AssociationsFile;
import io.github.aztopo.terraform.TerraformConfiguration;
import io.github.aztopo.terraform.directory.TerraformDirectory;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.value.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** What bench/fuzz starts. Anything thrown but an {@link InputException} is a find. */
public final class Fuzzer {
  private enum Target {
    STATE,
    PLAN,
    AZURE,
    TEMPLATE,
    EXPRESSION,
    DOCUMENT,
    BASELINE,
    HCL,
    HCL_EXPRESSION,
    ASSOCIATIONS,
    ADDRESS,
    ID,
    PATTERN
  }

  private static final Topology TIERS = Cases.tiers().build();
  private static final Associations TIERS_ASSOCIATIONS =
      MappingRule.sharedPrefix().derive(Topologies.read(Cases.recorded("tiers", "state.json")));
  private static final String LOCK_FILE =
      "provider \"registry.terraform.io/hashicorp/azurerm\" {\n  version = \"4.74.0\"\n}\n";
  private static final String ONE_EXPRESSION =
      """
      {"parameters": {"name": {"type": "string"}, "count": {"type": "int"}, "password": {"type": "securestring"}},
       "variables": {"it": "[%s]", "ports": [80, 81]},
       "resources": [{"type": "Microsoft.Network/publicIPAddresses", "name": "ip", "tags": {"it": "[string(variables('it'))]"}}]}
      """;

  private static Target target;
  private static Path scratch;

  private Fuzzer() {}

  public static void fuzzerInitialize(String[] arguments) throws IOException {
    target = Target.valueOf(arguments[0]);
    scratch = Files.createDirectories(Path.of("target", "fuzz", arguments[0], "scratch"));
    Files.writeString(scratch.resolve(".terraform.lock.hcl"), LOCK_FILE);
  }

  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    String text = new String(data, UTF_8);
    try {
      switch (target) {
        case STATE, PLAN, AZURE, TEMPLATE, DOCUMENT ->
            use(
                Topologies.reader()
                    .add("input", new ByteArrayInputStream(data))
                    .environment("Dev")
                    .read()
                    .topology());
        case EXPRESSION -> {
          String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(text));
          byte[] template = ONE_EXPRESSION.formatted(quoted).getBytes(UTF_8);
          use(
              Topologies.reader()
                  .add("input", new ByteArrayInputStream(template))
                  .read()
                  .topology());
        }
        case BASELINE ->
            Baseline.read(Files.write(scratch.resolve("baseline.json"), data)).toJson();
        case HCL -> {
          Files.write(scratch.resolve(text.startsWith("{") ? "main.tf.json" : "main.tf"), data);
          Files.deleteIfExists(scratch.resolve(text.startsWith("{") ? "main.tf" : "main.tf.json"));
          if (!readsFiles(text)) {
            use(TerraformDirectory.at(scratch).read());
          }
        }
        case HCL_EXPRESSION -> evaluate(text);
        case ASSOCIATIONS -> regenerates(Files.write(scratch.resolve("associations.tf"), data));
        case ADDRESS -> readsBack(text, Cidr::parse, Cidr::toString);
        case ID -> {
          ResourceType<?> type =
              ResourceType.values().get(data.length % ResourceType.values().size());
          Ref.tryParseId(text)
              .ifPresent(id -> readsBack(text, it -> Ref.parse(id.type(), it), Ref::text));
          unlessRefused(() -> readsBack(text, it -> Ref.parse(type, it), Ref::text));
          readsBack(text, TerraformAddress::parse, TerraformAddress::toString);
        }
        case PATTERN -> {
          String[] parts = (text + "=app-lb").split("=", -1);
          unlessRefused(() -> MappingRule.nicPrefix(parts[0]).to(parts[1]).derive(TIERS));
          MappingRule.vmPattern(parts[0]).to(parts[1]).derive(TIERS);
        }
      }
    } catch (InputException refused) {
      // The one failure that bad input may cause.
    }
  }

  /** A file that is accepted gives one that is accepted too, and that then stays as it is. */
  private static void regenerates(Path file) throws IOException {
    AssociationsFile writer = AssociationsFile.of(TIERS_ASSOCIATIONS).allowingRemovals();
    String text = writer.replacing(file).hcl();
    Files.writeString(file, text);
    try {
      if (!writer.replacing(file).hcl().equals(text)) {
        throw new AssertionError("The file changes when it is generated again.");
      }
    } catch (InputException refused) {
      throw new AssertionError("The generated file is refused.", refused);
    }
  }

  /** A random path could name any file of the machine. */
  private static boolean readsFiles(String hcl) {
    return hcl.contains("file");
  }

  private static void evaluate(String expression) {
    Scope scope =
        Scope.EMPTY
            .with("pet", Text.hole(Cause.unread("pet"), Text.Filling.NAME))
            .with("data", Unknown.of(Cause.unread("data")));
    try {
      if (!readsFiles(expression)) {
        Evaluator.lenient(new Context(scratch, new Limits()))
            .evaluate(Expression.parse(expression, new Place("input", 1)), scope);
      }
    } catch (EvaluationException refused) {
      // Terraform would refuse it too.
    }
  }

  /** Whatever loads must survive every feature, and read back from a document. */
  private static void use(Topology topology) {
    Report report = AzureRules.all().evaluate(topology);
    CheckReport.sarif(report, "input");
    OutageReport.text(SinglePoints.of(topology));
    Diagram.of(topology).marking(report).mermaid();
    unlessRefused(() -> DiffReport.text(TopologyDiff.between(TIERS, topology)));
    unlessRefused(() -> AssociationsFile.of(MappingRule.sharedPrefix().derive(topology)).hcl());
    unlessRefused(() -> TerraformConfiguration.of(topology).hcl());
    readsBack(
        topology,
        TopologyDocument::toYaml,
        yaml ->
            TopologyDocument.read("copy", CharSource.wrap(yaml).asByteSource(UTF_8))
                .topology(Optional.empty()),
        "document");
  }

  private static <T> void readsBack(
      String text, Function<String, T> parse, Function<T, String> print) {
    readsBack(parse.apply(text), print, parse, text);
  }

  private static <T> void readsBack(
      T value, Function<T, String> print, Function<String, T> parse, String what) {
    try {
      if (!parse.apply(print.apply(value)).equals(value)) {
        throw new IllegalStateException(what + " reads back differently");
      }
    } catch (InputException e) {
      throw new IllegalStateException(what + " does not read back", e);
    }
  }

  private static void unlessRefused(Runnable work) {
    try {
      work.run();
    } catch (InputException refused) {
      // As above.
    }
  }
}
