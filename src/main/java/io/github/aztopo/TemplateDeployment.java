package io.github.aztopo;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.arm.template.Templates;
import io.github.aztopo.model.Region;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * What a deployment gives to an ARM template or a Bicep file. It is immutable.
 *
 * <pre>{@code
 * Topologies.reader()
 *     .add(Path.of("main.bicep"))
 *     .templates(deployment -> deployment.resourceGroup("shop").location("eastus"))
 *     .read();
 * }</pre>
 *
 * <p>All of it is optional. What is not given is never guessed: it is a hole in the names that use
 * it, as described in docs/generated-names.md.
 */
public final class TemplateDeployment {
  static final TemplateDeployment NOTHING_GIVEN = new TemplateDeployment(ImmutableList.of());

  private final ImmutableList<Consumer<Templates>> options;

  private TemplateDeployment(ImmutableList<Consumer<Templates>> options) {
    this.options = options;
  }

  /** Adds a parameters file, in JSON or {@code .bicepparam}. A later one overrides an earlier. */
  public TemplateDeployment parameters(Path file) {
    return with(templates -> templates.parameters(file));
  }

  /** Names the resource group that is deployed to. */
  public TemplateDeployment resourceGroup(String name) {
    return with(templates -> templates.resourceGroup(name));
  }

  /** Sets the region of that resource group, or of a deployment to a subscription. */
  public TemplateDeployment location(String region) {
    Region parsed = Region.of(region);
    return with(templates -> templates.location(parsed));
  }

  /**
   * Names the deployment itself, for a template that builds names from {@code deployment().name}.
   */
  public TemplateDeployment name(String name) {
    return with(templates -> templates.deploymentName(name));
  }

  /** Says that the linked templates under a URI lie in a folder. None is ever fetched. */
  public TemplateDeployment linkedTemplates(String uri, Path folder) {
    return with(templates -> templates.linkedTemplates(uri, folder));
  }

  void applyTo(Templates templates) {
    options.forEach(option -> option.accept(templates));
  }

  private TemplateDeployment with(Consumer<Templates> option) {
    return new TemplateDeployment(
        ImmutableList.<Consumer<Templates>>builder().addAll(options).add(option).build());
  }
}
