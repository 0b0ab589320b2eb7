package io.github.aztopo;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.github.aztopo.testing.Cases;
import java.io.File;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The library as a modular application sees it, with only what its descriptor requires. */
class ModuleTest {
  private static final String NAME = "io.github.aztopo";

  private final ModuleLayer layer = layer();

  private static ModuleLayer layer() {
    ModuleFinder modules =
        ModuleFinder.of(
            Splitter.on(File.pathSeparatorChar)
                .omitEmptyStrings()
                .splitToStream(System.getProperty("java.class.path"))
                .filter(entry -> !entry.endsWith("test-classes"))
                .map(Path::of)
                .toArray(Path[]::new));
    ModuleLayer boot = ModuleLayer.boot();
    return boot.defineModulesWithOneLoader(
        boot.configuration().resolve(modules, ModuleFinder.of(), Set.of(NAME)),
        ClassLoader.getPlatformClassLoader());
  }

  private Class<?> load(String name) throws ClassNotFoundException {
    return layer.findLoader(NAME).loadClass(NAME + "." + name);
  }

  private Object read(Path file) throws ReflectiveOperationException {
    return load("Topologies")
        .getMethod("read", Path.class, Path[].class)
        .invoke(null, file, new Path[0]);
  }

  @Test
  void readsAndComparesWithoutTheOptionalDependencies() throws ReflectiveOperationException {
    Class<?> topology = load("model.Topology");

    Object diff =
        load("analysis.TopologyDiff")
            .getMethod("between", topology, topology)
            .invoke(
                null,
                read(Cases.recorded("tiers", "state.json")),
                read(Path.of("examples/documents/tiers.yaml")));

    assertThat(diff.toString()).contains("app-poc-1-nic");
    assertThat(layer.modules())
        .map(Module::getName)
        .doesNotContain(
            "info.picocli", "org.junit.jupiter.api", "com.azure.resourcemanager.network");
  }

  @Test
  void exportsOnlyItsApi() {
    Module module = layer.findModule(NAME).orElseThrow();

    assertThat(module.getPackages())
        .filteredOn(module::isExported)
        .map(name -> name.substring(NAME.length()))
        .containsExactlyInAnyOrder(
            "",
            ".analysis",
            ".diagram",
            ".document",
            ".junit",
            ".layout",
            ".mapping",
            ".model",
            ".reach",
            ".report",
            ".rules",
            ".rules.azure",
            ".sdk",
            ".select",
            ".terraform",
            ".terraform.directory");
  }
}
