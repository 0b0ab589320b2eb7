package io.github.aztopo.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.policy.AddHeadersPolicy;
import com.azure.core.management.AzureEnvironment;
import com.azure.core.management.profile.AzureProfile;
import com.azure.resourcemanager.network.NetworkManager;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A stand-in for Azure on the loopback interface, which honours {@code If-Match}. */
final class LoopbackAzure {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String CREDENTIAL = "Bearer fake";

  final Map<String, ObjectNode> resources =
      new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
  final List<String> written = new CopyOnWriteArrayList<>();

  /** What someone else does just before a write arrives. */
  volatile Runnable beforeWrite = () -> {};

  private final HttpServer server;
  private int version;

  LoopbackAzure(Path export) throws IOException {
    JSON.readTree(export.toFile()).forEach(it -> store((ObjectNode) it));
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  void stop() {
    server.stop(0);
  }

  /** Changes a resource behind the client's back. */
  void change(String name, Consumer<ObjectNode> change) {
    ObjectNode resource =
        resources.values().stream()
            .filter(it -> it.get("id").asText().endsWith("/" + name))
            .findAny()
            .orElseThrow();
    change.accept(resource);
    store(resource);
  }

  NetworkManager client(String subscription) {
    HttpClient transport = request -> Mono.fromCallable(() -> send(request));
    String url = "http://127.0.0.1:" + server.getAddress().getPort();
    return NetworkManager.authenticate(
        new HttpPipelineBuilder()
            .httpClient(transport)
            .policies(
                new AddHeadersPolicy(
                    new HttpHeaders().set(HttpHeaderName.AUTHORIZATION, CREDENTIAL)))
            .build(),
        new AzureProfile(
            "tenant",
            subscription,
            new AzureEnvironment(Map.of("resourceManagerEndpointUrl", url))));
  }

  private synchronized void store(ObjectNode resource) {
    version++;
    resources.put(resource.get("id").asText(), resource.put("etag", "W/\"" + version + "\""));
  }

  private void serve(HttpExchange exchange) throws IOException {
    String id = exchange.getRequestURI().getPath();
    int status =
        CREDENTIAL.equals(exchange.getRequestHeaders().getFirst("Authorization")) ? 200 : 401;
    if (status == 200 && exchange.getRequestMethod().equals("PUT")) {
      beforeWrite.run();
      String expected = exchange.getRequestHeaders().getFirst("If-Match");
      if (expected == null || expected.equals(resources.get(id).get("etag").asText())) {
        store((ObjectNode) JSON.readTree(exchange.getRequestBody()));
        written.add(id.substring(id.lastIndexOf('/') + 1));
      } else {
        status = 412;
      }
    }
    byte[] body = (status == 200 ? resources.get(id).toString() : "{}").getBytes(UTF_8);
    exchange.getResponseHeaders().add("Connection", "close");
    exchange.sendResponseHeaders(status, body.length);
    try (exchange) {
      exchange.getResponseBody().write(body);
    }
  }

  /** The build leaves out the SDK's own transport, which brings Netty. */
  private static HttpResponse send(HttpRequest request) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) request.getUrl().openConnection(Proxy.NO_PROXY);
    connection.setRequestMethod(request.getHttpMethod().name());
    request.getHeaders().forEach(it -> connection.setRequestProperty(it.getName(), it.getValue()));
    if (request.getBodyAsBinaryData() != null) {
      connection.setDoOutput(true);
      connection.getOutputStream().write(request.getBodyAsBinaryData().toBytes());
    }
    int status = connection.getResponseCode();
    try (InputStream body =
        status == 200 ? connection.getInputStream() : connection.getErrorStream()) {
      return new Reply(request, status, new String(body.readAllBytes(), UTF_8));
    }
  }

  private static final class Reply extends HttpResponse {
    private final int status;
    private final String body;

    Reply(HttpRequest request, int status, String body) {
      super(request);
      this.status = status;
      this.body = body;
    }

    @Override
    public int getStatusCode() {
      return status;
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
      return Mono.just(body.getBytes(UTF_8));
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
