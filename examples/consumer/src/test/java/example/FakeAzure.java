package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpPipeline;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.core.http.policy.AddHeadersPolicy;
import com.azure.core.management.AzureEnvironment;
import com.azure.core.management.profile.AzureProfile;
import com.azure.core.util.Configuration;
import com.azure.core.util.ConfigurationBuilder;
import com.azure.core.util.HttpClientOptions;
import com.azure.resourcemanager.compute.ComputeManager;
import com.azure.resourcemanager.network.NetworkManager;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A stand-in for Azure on the loopback interface, and real SDK clients that know only of it. */
final class FakeAzure {
  static final Path SHOP = Path.of("src/test/resources/shop.json");

  private static final String SUBSCRIPTION = "11111111-2222-3333-4444-555555555555";
  private static final String TAGS = "/providers/Microsoft.Resources/tags/default";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Map<String, JsonNode> resources = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> written = new ArrayList<>();
  private final HttpServer server;
  private final HttpPipeline pipeline;
  private final AzureProfile profile;

  FakeAzure() throws IOException {
    JSON.readTree(SHOP.toFile()).forEach(it -> resources.put(it.get("id").asText(), it));
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();

    String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    Map<String, String> endpoints =
        Map.of(
            "resourceManagerEndpointUrl",
            url,
            "managementEndpointUrl",
            url,
            "microsoftGraphResourceId",
            url);
    profile = new AzureProfile("tenant", SUBSCRIPTION, new AzureEnvironment(endpoints));
    // Nothing comes from the environment: no proxy, and no credential but this fixed one.
    Configuration empty =
        new ConfigurationBuilder(it -> Map.of(), it -> Map.of(), it -> Map.of()).build();
    pipeline =
        new HttpPipelineBuilder()
            .httpClient(HttpClient.createDefault(new HttpClientOptions().setConfiguration(empty)))
            .policies(
                new AddHeadersPolicy(
                    new HttpHeaders().set(HttpHeaderName.AUTHORIZATION, "Bearer fake")))
            .build();
  }

  NetworkManager network() {
    return NetworkManager.authenticate(pipeline, profile);
  }

  ComputeManager compute() {
    return ComputeManager.authenticate(pipeline, profile);
  }

  /** The names of the resources that were changed, in order. */
  synchronized List<String> written() {
    return List.copyOf(written);
  }

  void stop() {
    server.stop(0);
  }

  private synchronized void serve(HttpExchange exchange) throws IOException {
    // The SDK starts the path of tags with two slashes, which URI would take for a host.
    String path =
        exchange
            .getRequestURI()
            .getSchemeSpecificPart()
            .replaceAll("/+", "/")
            .replaceAll("\\?.*", "");
    JsonNode reply =
        exchange.getRequestMethod().equals("GET")
            ? get(path)
            : write(path, JSON.readTree(exchange.getRequestBody()));
    byte[] body = reply.toString().getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.sendResponseHeaders(200, body.length);
    try (exchange) {
      exchange.getResponseBody().write(body);
    }
  }

  private JsonNode get(String path) {
    ObjectNode list = JSON.createObjectNode();
    list.putArray("value");
    resources.forEach(
        (id, resource) -> {
          if (id.startsWith(path + "/")) {
            list.withArrayProperty("value").add(resource);
          }
        });
    return resources.getOrDefault(path, list);
  }

  private JsonNode write(String path, JsonNode body) {
    ObjectNode resource = (ObjectNode) resources.get(path.replace(TAGS, ""));
    written.add(resource.get("name").asText());
    if (path.endsWith(TAGS)) {
      resource.set("tags", body.at("/properties/tags"));
      return body;
    }
    return resource.setAll((ObjectNode) body);
  }
}
