package io.github.aztopo;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "io.github.aztopo";

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages(ROOT);

  /** A package imports only those before it. The packages of one line may import each other. */
  private static final List<String> LAYERS =
      List.of(
          "concurrent text",
          "unknown",
          "model plumbing traffic",
          "value",
          "select",
          "mapping",
          "layout",
          "reach reach.engine",
          "analysis analysis.diff analysis.outage",
          "rules",
          "rules.azure",
          "document",
          "arm",
          "arm.export",
          "arm.template",
          "hcl hcl.syntax hcl.value hcl.functions",
          "terraform.syntax",
          "terraform.azurerm",
          "terraform.read",
          "terraform.directory",
          "terraform terraform.generate",
          "diagram",
          "report",
          "",
          "sdk",
          "junit",
          "cli");

  private static String[] packagesOf(List<String> layers) {
    return layers.stream()
        .flatMap(Splitter.on(' ')::splitToStream)
        .map(name -> name.isEmpty() ? ROOT : ROOT + "." + name)
        .toArray(String[]::new);
  }

  @Test
  void dataFlowsOneWay() {
    classes().should().resideInAnyPackage(packagesOf(LAYERS)).check(CLASSES);
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      String[] later = packagesOf(LAYERS.subList(i + 1, LAYERS.size()));
      noClasses()
          .that()
          .resideInAnyPackage(packagesOf(LAYERS.subList(i, i + 1)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .allowEmptyShould(true)
          .check(CLASSES);
    }
  }

  @Test
  void optionalDependenciesStayInTheirPackages() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..junit")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.junit..", "org.opentest4j..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(CLASSES);
  }

  @Test
  void generatedClassesAreHidden() {
    classes()
        .that()
        .haveSimpleNameStartingWith("Immutable")
        .should()
        .bePackagePrivate()
        .check(CLASSES);
  }

  @Test
  void everyPackageDeclaresItsNullness() {
    assertThat(CLASSES).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
  }

  @Test
  void nothingOpensAConnection() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.net\\.(http\\..*|.*Socket.*|.*Connection)|java\\.nio\\.channels\\..*Socket.*")
        .check(CLASSES);
  }
}
