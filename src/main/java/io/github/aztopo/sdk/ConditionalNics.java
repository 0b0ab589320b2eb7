package io.github.aztopo.sdk;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpMethod;
import com.azure.core.http.HttpPipeline;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.core.http.policy.HttpPipelinePolicy;
import com.azure.core.management.profile.AzureProfile;
import com.azure.resourcemanager.network.NetworkManager;
import com.azure.resourcemanager.network.fluent.NetworkInterfacesClient;
import com.azure.resourcemanager.network.fluent.models.NetworkInterfaceInner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads NICs, and writes them with {@code If-Match}, one at a time.
 *
 * <p>The SDK has no parameter for that header. One passed in a {@code Context} is dropped by a
 * pipeline that lacks the policy for it, and would also go on the requests that poll. So this uses
 * the user's own pipeline with one more policy in front.
 */
final class ConditionalNics {
  private final NetworkInterfacesClient client;
  private volatile @Nullable String etag;

  ConditionalNics(NetworkManager network) {
    HttpPipelinePolicy ifMatch =
        (call, next) -> {
          if (call.getHttpRequest().getHttpMethod() == HttpMethod.PUT && etag != null) {
            call.getHttpRequest().setHeader(HttpHeaderName.IF_MATCH, etag);
          }
          return next.process();
        };
    HttpPipeline own = network.httpPipeline();
    HttpPipeline conditional =
        new HttpPipelineBuilder()
            .httpClient(own.getHttpClient())
            .tracer(own.getTracer())
            .policies(ifMatch)
            .policies(
                IntStream.range(0, own.getPolicyCount())
                    .mapToObj(own::getPolicy)
                    .toArray(HttpPipelinePolicy[]::new))
            .build();
    AzureProfile profile = new AzureProfile(null, network.subscriptionId(), network.environment());
    this.client =
        NetworkManager.authenticate(conditional, profile).serviceClient().getNetworkInterfaces();
  }

  NetworkInterfaceInner get(String group, String name) {
    return client.getByResourceGroup(group, name);
  }

  /** Azure answers 412 if the NIC has changed since this copy was read. */
  void putIfUnchanged(String group, String name, NetworkInterfaceInner nic) {
    etag = nic.etag();
    client.createOrUpdate(group, name, nic);
  }
}
