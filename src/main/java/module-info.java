/**
 * Azure network topology as immutable values. Start at {@link io.github.aztopo.Topologies}.
 *
 * <p>Only the exported packages are API.
 */
module io.github.aztopo {
  requires transitive com.fasterxml.jackson.databind;
  requires transitive com.google.common;
  requires transitive org.jspecify;
  requires com.fasterxml.jackson.datatype.guava;
  requires com.fasterxml.jackson.datatype.jdk8;
  requires org.yaml.snakeyaml;
  requires re2j;
  requires static com.azure.resourcemanager.network;
  requires static com.google.errorprone.annotations;
  requires static info.picocli;
  requires static org.immutables.value.annotations;
  requires static org.junit.jupiter.api;

  exports io.github.aztopo;
  exports io.github.aztopo.analysis;
  exports io.github.aztopo.diagram;
  exports io.github.aztopo.document;
  exports io.github.aztopo.junit;
  exports io.github.aztopo.layout;
  exports io.github.aztopo.mapping;
  exports io.github.aztopo.model;
  exports io.github.aztopo.reach;
  exports io.github.aztopo.report;
  exports io.github.aztopo.rules;
  exports io.github.aztopo.rules.azure;
  exports io.github.aztopo.sdk;
  exports io.github.aztopo.select;
  exports io.github.aztopo.terraform;
  exports io.github.aztopo.terraform.directory;

  // To Jackson 2, and to Jackson 3 where the user has it.
  opens io.github.aztopo.model;
}
