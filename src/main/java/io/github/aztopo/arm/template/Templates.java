package io.github.aztopo.arm.template;

import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Hole;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Collects ARM templates, Bicep files, snapshots and what a deployment of them is given, and reads
 * them. Whatever is not given is a {@linkplain Hole hole}.
 */
public final class Templates {
  /** A template, and the parameters that a {@code .bicepparam} file gives to it alone. */
  private record Input(Template template, List<Node> parameterFiles) {}

  private final BicepCompiler bicep;
  private final List<Supplier<Input>> inputs = new ArrayList<>();
  private final List<Supplier<Node>> parameterFiles = new ArrayList<>();
  private final Map<String, Path> linkedFolders = new LinkedHashMap<>();
  private Optional<String> group = Optional.empty();
  private Optional<Region> location = Optional.empty();
  private String deploymentName = Hole.of("deployment().name", "--deployment-name NAME").marker();

  /** Compiles Bicep with the {@code bicep} on the PATH. */
  public Templates() {
    this(new BicepCompiler("bicep"));
  }

  Templates(BicepCompiler bicep) {
    this.bicep = bicep;
  }

  /**
   * Adds an input if it is a template, a snapshot, Bicep or a parameters file.
   *
   * @param file the file that holds it, if one does
   * @return false if it is none of those
   */
  public boolean offer(Source source, Optional<Path> file) {
    if (file.filter(BicepCompiler::isTemplate).isPresent()) {
      return inputs.add(() -> new Input(template(bicep.template(file.get()), file), List.of()));
    }
    if (file.filter(BicepCompiler::isParameters).isPresent()) {
      return inputs.add(() -> withParameters(file.get()));
    }
    return switch (FileKind.of(source)) {
      case TEMPLATE ->
          inputs.add(() -> new Input(template(TemplateJson.read(source), file), List.of()));
      case PARAMETERS -> parameterFiles.add(() -> TemplateJson.read(source));
      case OTHER -> false;
    };
  }

  /** Adds a parameters file, in JSON or Bicep. A later file overrides an earlier one. */
  public void parameters(Path file) {
    parameterFiles.add(
        () ->
            BicepCompiler.isParameters(file)
                ? bicep.parameters(file).values()
                : TemplateJson.read(Source.of(file)));
  }

  /** Sets the resource group to which the templates are deployed. */
  public void resourceGroup(String name) {
    if (name.isBlank() || name.contains("/")) {
      throw new InputException(
          "\"" + name + "\" cannot name a resource group. Give its name, not its ID.");
    }
    group = Optional.of(name);
  }

  /** Sets the location of that group, or of a deployment to a subscription. */
  public void location(Region region) {
    location = Optional.of(region);
  }

  /** Sets what {@code deployment().name} gives. */
  public void deploymentName(String name) {
    deploymentName = name;
  }

  /** Says that the templates under a URI lie in a folder. */
  public void linkedTemplates(String uri, Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new InputException("There is no such folder. Check the path.").at(folder);
    }
    linkedFolders.put(uri, folder);
  }

  /** Whether no input was taken. */
  public boolean isEmpty() {
    return inputs.isEmpty() && parameterFiles.isEmpty();
  }

  /**
   * What each template deploys.
   *
   * @throws InputException if Azure could not evaluate one, or it passes a limit
   */
  public List<Topology> read(Optional<String> subscription) {
    if (inputs.isEmpty()) {
      throw parameterFiles.get(0).get().error("This is a parameters file. Give its template too.");
    }
    List<Input> all = inputs.stream().map(Supplier::get).toList();
    ParameterFiles shared = new ParameterFiles(parameterFiles.stream().map(Supplier::get).toList());
    shared.checkDeclaredIn(all.stream().map(Input::template).toList());
    List<Topology> topologies = new ArrayList<>();
    for (Input input : all) {
      try {
        topologies.add(
            Requests.read(
                deploy(input.template(), shared.after(input.parameterFiles()), subscription)));
      } catch (LimitException e) {
        throw e.at(input.template().json().origin().file().orElseThrow());
      }
    }
    return topologies;
  }

  Deployment deploy(Template template, ParameterFiles parameters, Optional<String> subscription) {
    Target target =
        new Target(
            subscription.orElse(Hole.SUBSCRIPTION.marker()),
            template.isAboveGroups()
                ? Optional.empty()
                : Optional.of(
                    group.orElse(
                        Hole.of("resourceGroup().name", "--resource-group NAME").marker())),
            Lazy.of(
                location
                    .map(Region::name)
                    .orElse(
                        Hole.of(
                                template.isAboveGroups()
                                    ? "deployment().location"
                                    : "resourceGroup().location",
                                "--location REGION")
                            .marker())));
    LinkedTemplates links = new LinkedTemplates(linkedFolders);
    Deployment main =
        new Deployment(
            new Deployment.Shared(links),
            template,
            target,
            Lazy.of(deploymentName),
            Lazy.of(parameters.arguments()),
            Optional.empty(),
            Optional.empty());
    links.addFolderOf(main);
    return main;
  }

  private Input withParameters(Path file) {
    BicepCompiler.Parameters compiled = bicep.parameters(file);
    Node json =
        compiled
            .template()
            .orElseThrow(
                () ->
                    new InputException(
                            "It uses no template on disk. Give the template, and this file with --parameters.")
                        .at(file));
    return new Input(template(json, Optional.of(file)), List.of(compiled.values()));
  }

  private static Template template(Node json, Optional<Path> file) {
    if (Keys.field(json, "resources") == null && Keys.field(json, "predictedResources") == null) {
      throw json.error(
          "A template needs \"resources\". If this is a parameters file, give it with --parameters.");
    }
    String name = file.map(path -> String.valueOf(path.getFileName())).orElse("main.json");
    return new Template(
        json, LinkedTemplates.OWN_FOLDER + name, file.map(path -> path.resolveSibling("")));
  }
}
