package io.github.aztopo.arm.template;

import static io.github.aztopo.arm.template.Evaluate.deployed;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplatesTest {
  private static final String NETWORK_RESOURCE =
      """
      {"type": "Microsoft.Network/virtualNetworks", "name": "net", "location": "eastus", "properties": {
        "addressSpace": {"addressPrefixes": ["10.0.0.0/16"]},
        "copy": [{"name": "subnets", "count": 2, "input": {
          "name": "[concat('s', copyIndex('subnets'))]",
          "properties": {"addressPrefix": "[cidrSubnet('10.0.0.0/16', 24, copyIndex('subnets'))]"}}}]}}
      """;

  @TempDir Path folder;

  private static String template(String... resources) {
    return withParameters("", resources);
  }

  private static String withParameters(String parameters, String... resources) {
    return "{parameters: {" + parameters + "}, resources: [" + String.join(",", resources) + "]}";
  }

  private static String ip(String name, String more) {
    return "{type: 'Microsoft.Network/publicIPAddresses', location: 'eastus', name: \""
        + name
        + "\", "
        + more
        + "}";
  }

  private static String deployment(String more, String properties) {
    return "{type: 'Microsoft.Resources/deployments', name: 'inner', "
        + more
        + " properties: {"
        + properties
        + "}}";
  }

  private static List<String> ids(Topology topology, ResourceType<?> type) {
    return topology.all(type).stream().map(resource -> resource.id().toString()).toList();
  }

  @Test
  void loopsAndConditionsDecideWhatIsDeployed() {
    Topology topology =
        deployed(
            template(
                NETWORK_RESOURCE,
                ip(
                    "[concat('ip', copyIndex(1))]",
                    "copy: {name: 'ips', count: 3}, condition: '[not(equals(copyIndex(), 1))]'")));
    assertThat(ids(topology, SUBNET)).containsExactly("rg/net/s0", "rg/net/s1");
    assertThat(ids(topology, PUBLIC_IP)).containsExactly("rg/ip1", "rg/ip3");
  }

  @Test
  void aChildIsDeployedEvenIfItsParentIsNot() {
    Topology topology =
        deployed(
            template(
                """
        {Type: 'microsoft.network/VIRTUALNETWORKS', NAME: 'old', condition: false, resources: [
          {type: 'subnets', name: 'a', properties: {addressPrefix: '10.0.0.0/24'}},
          {type: 'Microsoft.Network/virtualNetworks/subnets', name: 'old/b', properties: {addressPrefix: '10.0.1.0/24'}}]}
        """));
    assertThat(ids(topology, NETWORK)).isEmpty();
    assertThat(ids(topology, SUBNET)).containsExactly("rg/old/a", "rg/old/b");
  }

  @Test
  void commentsAndStringsOfSeveralLinesRead() {
    assertThat(
            ids(
                deployed(
                    "\uFEFF// Why.\n"
                        + template("/* One. */" + ip("[concat('a',\r\n  'b')]", "zones: [1,],"))),
                PUBLIC_IP))
        .containsExactly("rg/ab");
  }

  @Test
  void referenceGivesADeclaredChildAndNothingThatAzureAssigns() {
    Topology topology =
        deployed(
            template(
                NETWORK_RESOURCE,
                """
        {type: 'Microsoft.Network/networkInterfaces', name: 'nic', location: 'eastus', properties: {ipConfigurations: [
          {name: 'a', properties: {subnet: {id: "[reference('net').subnets[1].id]"},
            privateIPAllocationMethod: 'Static', privateIPAddress: "[reference('net').resourceGuid]"}},
          {name: 'b', properties: {privateIPAddressVersion: 'IPv6',
            subnet: "[reference(resourceId('Microsoft.Network/virtualNetworks/subnets', 'net', 's1'), '2023-01-01', 'Full')]"}}]}}
        """));
    assertThat(topology.all(IP_CONFIGURATION))
        .allSatisfy(it -> assertThat(it.subnet().orElseThrow()).hasToString("rg/net/s1"));
    assertThat(topology.all(IP_CONFIGURATION).get(0).knows(IpConfiguration.PRIVATE_ADDRESS))
        .isFalse();
    assertThat(topology.all(NIC).get(0).primaryIpConfiguration().map(Resource::name)).contains("a");
  }

  @Test
  void aNestedTemplateSeesTheScopeThatItAsksFor() {
    String body =
        "parameters: {p: {value: 'inner'}}, template: "
            + withParameters(
                "p: {type: 'string'}",
                ip("[concat(parameters('p'), '-', resourceGroup().name)]", ""));
    String outer = "p: {type: 'string', defaultValue: 'outer'}";
    assertThat(
            ids(
                deployed(withParameters(outer, deployment("resourceGroup: 'hub',", body))),
                PUBLIC_IP))
        .containsExactly("hub/outer-rg");
    assertThat(
            ids(
                deployed(
                    withParameters(
                        outer,
                        deployment(
                            "resourceGroup: 'hub',",
                            "expressionEvaluationOptions: {scope: 'Inner'}, " + body))),
                PUBLIC_IP))
        .containsExactly("hub/inner-hub");
  }

  @Test
  void theRequestThatWaitsForTheOtherWins() {
    Topology topology =
        deployed(
            template(
                deployment(
                    "dependsOn: ['ip'],",
                    "template: " + template(ip("ip", "tags: {turn: 'second'}"))),
                ip("ip", "tags: {turn: 'first'}")));
    assertThat(topology.all(PUBLIC_IP).get(0).tag("turn")).contains("second");
  }

  @Test
  void aRequestWaitsForWhatItReferences() {
    String again =
        ip(
            "ip",
            "tags: {turn: \"[concat('after ', reference('ip', '2023-04-01', 'Full').tags.turn)]\"}");
    Topology topology =
        deployed(
            template(
                deployment("", "template: " + template(again)), ip("ip", "tags: {turn: 'first'}")));
    assertThat(topology.all(PUBLIC_IP).get(0).tag("turn")).contains("after first");
  }

  @Test
  void aResourcePrintsItsHolesByTheirLabels() {
    Topology topology =
        deployed(
            withParameters(
                "env: {type: 'string'}",
                ip(
                    "[parameters('env')]",
                    "tags: {env: \"[parameters('env')]\"}, properties: {dnsSettings: {domainNameLabel: \"[parameters('env')]\"}}")));
    assertThat(topology.all(PUBLIC_IP).get(0).toString())
        .startsWith("PublicIp{id=rg/{env}, ")
        .contains("tags={env={env}}", "Label={env}")
        .matches("\\p{Print}*");
  }

  @Test
  void languageVersionTwoHasSymbolsAndExistingResources() {
    Topology topology =
        deployed(
            """
        {languageVersion: '2.0', resources: {
          hub: {existing: true, type: 'Microsoft.Network/virtualNetworks', name: 'hub', resourceGroup: 'shared'},
          names: {type: 'Microsoft.Resources/deployments', name: "[concat('n', copyIndex())]", copy: {name: 'names', count: 2}, properties: {
            parameters: {n: {value: '[copyIndex()]'}},
            template: {parameters: {n: {type: 'int'}}, resources: [], outputs: {name: {type: 'string', value: "[string(parameters('n'))]"}}}}},
          ip: %s}}
        """
                .formatted(
                    ip(
                        "ip",
                        "tags: {of: \"[concat(reference('names[1]').outputs.name.value, length(references('names')), resourceInfo('hub').name)]\"}")));
    assertThat(topology.resources())
        .singleElement()
        .satisfies(ip -> assertThat(ip.tag("of")).contains("12hub"));
  }

  @Test
  void aSubscriptionDeploymentTellsItsGroupsLocation() {
    String inner = template(ip("ip", "").replace("'eastus'", "'[resourceGroup().location]'"));
    Topology topology =
        deployed(
            """
        {"$schema": "https://schema.management.azure.com/schemas/2018-05-01/subscriptionDeploymentTemplate.json#", resources: [
          {type: 'Microsoft.Resources/resourceGroups', name: 'new', location: 'westus'}, %s]}
        """
                .formatted(
                    deployment(
                        "resourceGroup: 'new',",
                        "expressionEvaluationOptions: {scope: 'inner'}, template: " + inner)));
    assertThat(ids(topology, PUBLIC_IP)).containsExactly("new/ip");
    assertThat(topology.all(PUBLIC_IP).get(0).region()).contains(Region.of("westus"));
  }

  @Test
  void linkedTemplatesComeFromDiskAndAMissingOneIsNamed() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("nested")).resolve("ip.json"),
        withParameters("n: {type: 'string'}", ip("[parameters('n')]", "")));
    Path main =
        Files.writeString(
            folder.resolve("main.json"),
            withParameters(
                "token: {type: 'securestring'}",
                deployment(
                    "",
                    "parameters: {n: {value: 'a'}}, templateLink: {relativePath: 'nested/ip.json'}"),
                deployment(
                    "",
                    "parameters: {n: {value: 'b'}}, templateLink: {uri: \"[uri(deployment().properties.templateLink.uri, concat('nested/ip.json', parameters('token')))]\"}"),
                deployment(
                    "",
                    "parameters: {n: {value: 'c'}}, templateLink: {uri: 'https://templates.invalid/v1/ip.json?sig=CANARY'}")));

    Topology partial = deployed(main, new Templates());
    assertThat(ids(partial, PUBLIC_IP)).containsExactly("rg/a", "rg/b");
    assertThat(partial.unplaced()).anyMatch(it -> it.is(VM));
    assertThat(partial.warnings().toString())
        .contains("--linked-templates https://templates.invalid/v1/=FOLDER")
        .doesNotContain("CANARY");

    Templates mapped = new Templates();
    mapped.linkedTemplates("https://templates.invalid/v1", folder.resolve("nested"));
    assertThat(ids(deployed(main, mapped), PUBLIC_IP)).containsExactly("rg/a", "rg/b", "rg/c");
  }

  @Test
  void aTemplateThatLinksToItselfIsRefused() throws IOException {
    Path main =
        Files.writeString(
            folder.resolve("main.json"),
            template(deployment("", "templateLink: {relativePath: 'main.json'}")));
    assertThatThrownBy(() -> deployed(main, new Templates()))
        .hasMessageContaining("link to itself");
  }

  @Test
  void whatMayOrMayNotBeDeployedIsUnplaced() {
    Topology topology =
        deployed(
            withParameters(
                "on: {type: 'bool'}, n: {type: 'int'}",
                ip("a", "condition: \"[parameters('on')]\""),
                ip("b", "copy: {name: 'c', count: \"[parameters('n')]\"}")));
    assertThat(topology.resources()).isEmpty();
    assertThat(topology.unplaced().toString())
        .contains("Give --parameters FILE with on.", "Give --parameters FILE with n.");
  }

  @Test
  void whatIsNotModelledIsNotEvaluated() {
    Topology topology =
        deployed(
            template(
                "{type: 'Microsoft.Storage/storageAccounts', name: '[div(1, 0)]'}",
                ip("ip", "comments: '[div(1, 0)]'")));
    assertThat(topology.skipped()).containsExactly("microsoft.storage/storageaccounts");
    assertThat(ids(topology, PUBLIC_IP)).containsExactly("rg/ip");
  }

  @Test
  void aSecureParameterReachesNothing() {
    String inner =
        withParameters(
            "plain: {type: 'string'}",
            ip("[parameters('plain')]", "tags: {it: \"[toUpper(parameters('plain'))]\"}"));
    Topology topology =
        deployed(
            withParameters(
                "secret: {type: 'securestring'}, more: {type: 'secureObject'}",
                deployment(
                    "",
                    "expressionEvaluationOptions: {scope: 'inner'}, parameters: {plain: {value: \"[parameters('secret')]\"}}, template: "
                        + inner),
                ip("other", "tags: \"[parameters('more')]\"")),
            "{parameters: {secret: {value: 'CANARY'}, more: {value: {a: 'CANARY'}}}}");
    assertThat(ids(topology, PUBLIC_IP)).containsExactly("rg/other", "rg/{secret}");
    assertThat(topology.resources().toString()).doesNotContain("CANARY");
  }

  @Test
  void parametersAreLiteralAndMustBeDeclared() {
    String template =
        withParameters(
            "name: {type: 'string', defaultValue: 'x'}",
            ip("ip", "tags: {a: \"[parameters('name')]\"}"));
    assertThat(
            deployed(
                    template,
                    "{parameters: {name: {value: 'first'}}}",
                    "{parameters: {NAME: {value: '[text]'}}}")
                .all(PUBLIC_IP)
                .get(0)
                .tag("a"))
        .contains("[text]");
    assertThatThrownBy(() -> deployed(template, "{parameters: {nam: {value: 'CANARY'}}}"))
        .hasMessage("parameters.json:1: The template has no parameter \"nam\". Did you mean name?");
  }

  @Test
  void aSnapshotReadsWithWhatItLeftUnevaluated() {
    Topology topology =
        deployed(
            """
        {"predictedResources": [{
          "id": "[resourceId('Microsoft.Network/publicIPAddresses', 'ip')]", "type": "Microsoft.Network/publicIPAddresses", "name": "ip",
          "location": "[resourceGroup().location]", "properties": {"idleTimeoutInMinutes": "[parameters('fromVault')]"}
        }], "diagnostics": []}
        """);
    assertThat(ids(topology, PUBLIC_IP)).containsExactly("rg/ip");
    assertThat(topology.all(PUBLIC_IP).get(0).knows("idleTimeoutMinutes")).isFalse();
  }

  @Test
  void aMissingCompilerIsExplained() throws IOException {
    Path file = Files.writeString(folder.resolve("main.bicep"), "");
    Templates templates = new Templates(new BicepCompiler(folder.resolve("none").toString()));
    assertThatThrownBy(() -> deployed(file, templates))
        .hasMessageContaining("needs the bicep program on the PATH");
  }

  @Test
  void tooManyInstancesAreRefusedAtOnce() {
    assertThatThrownBy(() -> deployed(template(ip("ip", "copy: {name: 'c', count: 9000000000}"))))
        .hasMessageStartingWith("main.json: There are more than 500,000 instances");
  }
}
