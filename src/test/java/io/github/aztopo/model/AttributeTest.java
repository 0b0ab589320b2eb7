package io.github.aztopo.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.testing.EqualsTester;
import io.github.aztopo.document.RandomTopologies;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AttributeTest {
  private static final List<Resource> SAMPLES =
      IntStream.range(0, 20)
          .boxed()
          .flatMap(seed -> RandomTopologies.of(seed).resources().stream())
          .toList();

  @SuppressWarnings("unchecked")
  private static List<Attribute<Resource, Object>> attributesOf(Resource resource) {
    return (List<Attribute<Resource, Object>>) (List<?>) resource.id().type().attributes();
  }

  @Test
  void everyStoredValueHasAConstantAndAnAccessorOfItsName() throws ReflectiveOperationException {
    Set<ResourceType<?>> seen = new HashSet<>();
    for (Resource resource : SAMPLES) {
      Class<?> type = resource.id().type().javaType();
      for (Attribute<Resource, Object> attribute : attributesOf(resource)) {
        assertThat(type.getMethod(attribute.name()).invoke(resource))
            .isEqualTo(attribute.get(resource));
      }
      if (seen.add(resource.id().type())) {
        assertThat(Arrays.stream(type.getDeclaredMethods()).filter(AttributeTest::isStored))
            .as("%s", type)
            .hasSameSizeAs(attributesOf(resource));
      }
    }
    assertThat(seen).containsAll(ResourceType.values());
  }

  private static boolean isStored(Method method) {
    return method.getName().startsWith("stored") && !Modifier.isPublic(method.getModifiers());
  }

  @Test
  void anyAttributeCanBeHiddenAndToldAgain() {
    for (Resource resource : SAMPLES) {
      for (Attribute<Resource, Object> attribute : attributesOf(resource)) {
        Resource hidden = attribute.hide(resource);
        assertThat(hidden.knows(attribute)).as("%s of %s", attribute, resource).isFalse();
        assertThat(hidden.knows(attribute.name())).isFalse();
        if (resource.knows(attribute)) {
          assertThat(attribute.with(hidden, attribute.get(resource))).isEqualTo(resource);
        }
      }
    }
  }

  @Test
  void resourcesAreEqualWhenAzureWouldSeeNoDifference() {
    for (ResourceType<?> type : ResourceType.values()) {
      Resource resource =
          SAMPLES.stream().filter(it -> it.id().type() == type).findFirst().orElseThrow();
      EqualsTester tester =
          new EqualsTester()
              .addEqualityGroup(
                  resource,
                  resource.toBuilder().build(),
                  resource.toBuilder()
                      .key(Optional.of("other"))
                      .origin(Optional.of(Origin.ofAddress("a.b")))
                      .build())
              .addEqualityGroup(resource.toBuilder().external(!resource.external()).build());
      attributesOf(resource).stream()
          .filter(resource::knows)
          .forEach(it -> tester.addEqualityGroup(it.hide(resource)));
      tester.testEquals();
    }
  }

  @Test
  void everyFormOfUnknownIsUnknown() {
    Vm vm =
        Vm.named("a")
            .addNic("n")
            .addNic(Ref.unknown(ResourceType.NIC))
            .addUnknownAttribute("zone")
            .build();

    assertThat(List.of("nics", "zone", "zones", "region")).noneMatch(vm::knows);
    assertThat(List.of("size", "tags")).allMatch(vm::knows);
    assertThat(PublicIp.named("ip").sku(Sku.UNKNOWN).build().knows(PublicIp.SKU)).isFalse();
    assertThat(ScaleSet.named("s").build().knows(ScaleSet.INSTANCES)).isFalse();
    assertThat(Probe.named("lb/p").port(80).build().knows("region")).isTrue();
  }

  @Test
  void anotherTypesAttributeIsRefused() {
    assertThatThrownBy(() -> PublicIp.named("ip").build().knows("zone"))
        .hasMessage("A public IP has no attribute \"zone\". Did you mean zones?");
    assertThatThrownBy(() -> Vm.named("a").build().knows("intervalSeconds"))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> PublicIp.named("ip").build().knows(LoadBalancer.SKU))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> PublicIp.named("ip").addUnknownAttribute("zoness").build())
        .isInstanceOf(InputException.class)
        .hasMessageContaining("Did you mean zones?");
  }

  @Test
  void aTagReplacesOneOfTheSameNameInAnyLetterCase() {
    Vm blue = Vm.named("a").putTag("slot", "blue").putTag("env", "prod").build();

    assertThat(blue.toBuilder().putTag("slot", "green").build())
        .isEqualTo(blue.withTag("slot", "green"));
    assertThat(blue.withTag("Slot", "green").tags())
        .isEqualTo(Map.of("Slot", "green", "env", "prod"));
    assertThat(Vm.builder().from(blue).putTag("SLOT", "x").build().tags())
        .containsOnlyKeys("SLOT", "env");
    assertThat(blue.withoutTag("SLOT").tags()).containsOnlyKeys("env");
  }

  @Test
  void aCopyKeepsTheNameThatItWasGiven() {
    Nic nic = Nic.named("g/one").inSubnet("s").ipForwarding(true).build();

    Nic copy = Nic.named("g/two").from(nic).build();

    assertThat(copy.ipConfigurations().get(0).id()).hasToString("g/two/ipconfig1");
    assertThat(copy.ipForwarding()).isTrue();
    assertThat(Nic.builder().from(nic).build()).isEqualTo(nic);
  }
}
