package io.github.aztopo.sdk;

import static io.github.aztopo.mapping.MappingRule.vmMap;
import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpMethod;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.management.AzureEnvironment;
import com.azure.core.management.profile.AzureProfile;
import com.azure.resourcemanager.network.NetworkManager;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.mapping.Reconciliation;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Cases;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The real client, whose requests a map answers. examples/consumer does the same over HTTP. */
class SdkApplyingTest {
  private static final Path RECORDED = Cases.recorded("tiers", "arm.json");
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Map<String, JsonNode> azure = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> written = new ArrayList<>();
  private final Topology before;
  private final NetworkManager network;

  SdkApplyingTest() throws IOException {
    JSON.readTree(RECORDED.toFile()).forEach(it -> azure.put(it.get("id").asText(), it));
    Topology empty = live();
    network = client(empty.resources().get(0).id().subscription().orElseThrow());
    AzureSdk.apply(
        vmMap(Map.of("app-poc-1", "app-lb", "db-poc-1", "db-lb")).reconcile(empty), network);
    before = live();
    written.clear();
  }

  @Test
  void joiningGoesFirstAndNothingElseChanges() throws IOException {
    Reconciliation change = vmPrefix("app-poc-2").to("app-lb").reconcile(before);

    AzureSdk.apply(change, network);

    assertThat(written).containsExactly("app-poc-2-nic", "app-poc-1-nic");
    assertThat(live()).isEqualTo(change.topology()).isNotEqualTo(before);
    assertThat(AzureSdk.apply(change, network)).isEmpty();
  }

  @Test
  void emptyingAPoolThatIsInUseMustBeAskedFor() throws IOException {
    Reconciliation change = vmPrefix("web").to("app-lb").optional().reconcile(before);

    assertThatThrownBy(() -> AzureSdk.apply(change, network))
        .hasMessageContaining("it empties app-lb/app-address-pool");
    assertThat(written).isEmpty();

    AzureSdk.applyEmptyingPools(change, network);
    assertThat(live().associations()).hasSize(1);
  }

  @Test
  void whatAzureWouldRefuseIsNotSent() {
    Topology elsewhere =
        before.toBuilder()
            .add(LoadBalancer.named("far/lb").region("japaneast"))
            .add(BackendPool.named("far/lb/p"))
            .build();
    Reconciliation change = vmPrefix("service").to("far/lb/p").reconcile(elsewhere);

    assertThatThrownBy(() -> AzureSdk.apply(change, network)).hasMessageContaining("japaneast");
    assertThat(written).isEmpty();
  }

  @Test
  void aClientForAnotherSubscriptionWritesNothing() {
    Reconciliation change = vmPrefix("app").to("app-lb").reconcile(before);

    assertThatThrownBy(() -> AzureSdk.apply(change, client("other")))
        .hasMessageContaining("but the client is for other");
    assertThat(written).isEmpty();
  }

  private Topology live() throws IOException {
    List<Object> models = new ArrayList<>();
    for (JsonNode resource : azure.values()) {
      SdkReadingTest.model(resource).ifPresent(models::add);
    }
    return AzureSdk.read(models);
  }

  private NetworkManager client(String subscription) {
    HttpClient map = request -> Mono.fromCallable(() -> answer(request));
    return NetworkManager.authenticate(
        new HttpPipelineBuilder().httpClient(map).build(),
        new AzureProfile(
            "tenant",
            subscription,
            new AzureEnvironment(Map.of("resourceManagerEndpointUrl", "http://127.0.0.1/"))));
  }

  private HttpResponse answer(HttpRequest request) throws IOException {
    String id = request.getUrl().getPath();
    if (request.getHttpMethod() == HttpMethod.PUT) {
      azure.put(id, JSON.readTree(request.getBodyAsBinaryData().toString()));
      written.add(id.substring(id.lastIndexOf('/') + 1));
    }
    return new Ok(request, azure.get(id).toString());
  }

  private static final class Ok extends HttpResponse {
    private final String body;

    Ok(HttpRequest request, String body) {
      super(request);
      this.body = body;
    }

    @Override
    public int getStatusCode() {
      return 200;
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract all the same.
    public String getHeaderValue(String name) {
      return null;
    }

    @Override
    public HttpHeaders getHeaders() {
      return new HttpHeaders();
    }

    @Override
    public Flux<ByteBuffer> getBody() {
      return getBodyAsByteArray().map(ByteBuffer::wrap).flux();
    }

    @Override
    public Mono<byte[]> getBodyAsByteArray() {
      return Mono.just(body.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public Mono<String> getBodyAsString() {
      return Mono.just(body);
    }

    @Override
    public Mono<String> getBodyAsString(Charset charset) {
      return getBodyAsString();
    }
  }
}
