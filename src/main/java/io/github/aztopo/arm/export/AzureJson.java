package io.github.aztopo.arm.export;

import io.github.aztopo.arm.ArmDecoder;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.value.Source;
import java.util.List;

/**
 * Reads Azure's own JSON: REST bodies, arrays and pages of them, Resource Graph results, and the
 * flattened output of {@code az ... list} and {@code az ... show}.
 *
 * <pre>{@code
 * Topology topology = AzureJson.read(List.of(Source.of(nics), Source.of(loadBalancers)));
 * }</pre>
 *
 * <p>Resources are read one at a time, and only what the model holds is kept.
 */
public final class AzureJson {
  private AzureJson() {}

  /**
   * The sources as one topology, whatever their order. Read related files together: a NIC in one
   * decides over what a pool in another says of it. A missing page is among the {@linkplain
   * Topology#warnings warnings}.
   *
   * @throws InputException if a source is not such JSON, or two copies of a resource differ
   */
  public static Topology read(List<Source> sources) {
    ArmDecoder decoder = new ArmDecoder();
    Pages pages = new Pages();
    for (Source source : sources) {
      Envelopes.read(source, pages, decoder);
    }
    pages.warnings().forEach(decoder::warn);
    return decoder.build();
  }
}
