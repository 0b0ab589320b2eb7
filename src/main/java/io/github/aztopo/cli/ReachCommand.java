package io.github.aztopo.cli;

import io.github.aztopo.diagram.FlowDiagram;
import io.github.aztopo.model.InputException;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.End;
import io.github.aztopo.reach.Flow;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reach;
import io.github.aztopo.report.ReachReport;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code aztopo reach}. */
@Command(
    description =
        "Say whether traffic will flow from one end to another, and why. With no question, list who can talk to whom.")
final class ReachCommand extends TopologyCommand {
  enum Format {
    text,
    json,
    mermaid,
    dot
  }

  @Option(
      names = "--from",
      paramLabel = "END",
      order = 1,
      description =
          "Who connects: internet, an address or prefix, or a VM, NIC, scale set, subnet or application security group.")
  @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "END",
      order = 2,
      description =
          "To whom: the same, or a load balancer, application gateway or Traffic Manager profile.")
  @Nullable String to;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      order = 3,
      description = "The port at the --to end: 443, udp/53, 8000-8080 or all. It repeats.")
  List<String> ports = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 20,
      description = "text (the default) or json. The map can also be drawn: mermaid or dot.")
  Format format = Format.text;

  @Override
  Result execute(Console console) {
    if (from == null && to == null && ports.isEmpty()) {
      List<Flow> flows = Reach.in(read(console).topology()).flows();
      return Result.of(
          switch (format) {
            case text -> ReachReport.text(flows);
            case json -> ReachReport.json(flows);
            case mermaid -> FlowDiagram.of(flows).mermaid();
            case dot -> FlowDiagram.of(flows).dot();
          });
    }
    if (from == null || to == null || ports.isEmpty()) {
      throw new InputException(
          "A question needs --from, --to and --port. Leave out all three for the whole map.");
    }
    if (format != Format.text && format != Format.json) {
      throw new InputException(
          "Only the whole map can be drawn. Use --format text or json, or leave out the question.");
    }
    End source = End.parse(from);
    End destination = End.parse(to);
    PortSet asked = PortSet.parse(String.join(",", ports));
    Answer answer = Reach.in(read(console).topology()).from(source).to(destination).ports(asked);
    return Result.of(format == Format.text ? ReachReport.text(answer) : ReachReport.json(answer));
  }
}
