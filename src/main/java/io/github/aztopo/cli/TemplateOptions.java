package io.github.aztopo.cli;

import io.github.aztopo.TemplateDeployment;
import io.github.aztopo.model.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for an input that is an ARM template or Bicep. */
final class TemplateOptions {
  @Option(
      names = "--parameters",
      paramLabel = "FILE",
      order = 60,
      description = "For a template: its parameters, in JSON or .bicepparam.")
  List<Path> parameterFiles = new ArrayList<>();

  @Option(
      names = "--resource-group",
      paramLabel = "NAME",
      order = 61,
      description = "For a template: the resource group that it is deployed to.")
  @Nullable String resourceGroup;

  @Option(
      names = "--location",
      paramLabel = "REGION",
      order = 62,
      description = "For a template: the region of that group.")
  @Nullable String location;

  @Option(
      names = "--deployment-name",
      paramLabel = "NAME",
      order = 63,
      description = "For a template: what deployment().name gives.")
  @Nullable String deploymentName;

  @Option(
      names = "--linked-templates",
      paramLabel = "URI=FOLDER",
      order = 64,
      description = "For a template: the folder that holds the templates it links to under a URI.")
  List<String> linkedTemplates = new ArrayList<>();

  private boolean used;

  TemplateDeployment apply(TemplateDeployment plain) {
    used = true;
    TemplateDeployment deployment =
        resourceGroup == null ? plain : plain.resourceGroup(resourceGroup);
    if (location != null) {
      deployment = deployment.location(location);
    }
    if (deploymentName != null) {
      deployment = deployment.name(deploymentName);
    }
    for (Path file : parameterFiles) {
      deployment = deployment.parameters(file);
    }
    for (String pair : linkedTemplates) {
      Map.Entry<String, String> link = Pairs.split("--linked-templates", "URI=FOLDER", pair);
      deployment = deployment.linkedTemplates(link.getKey(), Path.of(link.getValue()));
    }
    return deployment;
  }

  void checkUsed() {
    boolean given =
        resourceGroup != null
            || location != null
            || deploymentName != null
            || !parameterFiles.isEmpty()
            || !linkedTemplates.isEmpty();
    if (given && !used) {
      throw new InputException(
          "--parameters, --resource-group, --location, --deployment-name and --linked-templates concern an ARM template or Bicep, and no input is one. Remove them.");
    }
  }
}
