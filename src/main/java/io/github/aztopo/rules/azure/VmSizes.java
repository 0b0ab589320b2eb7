package io.github.aztopo.rules.azure;

import com.google.common.collect.ImmutableMap;
import io.github.aztopo.text.Names;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How many NICs the common VM sizes take, from Microsoft's pages on each series. */
final class VmSizes {
  private static final ImmutableMap<String, Integer> MOST_NICS =
      table(
          ImmutableMap.of(
              2,
                  "B1ls B1s B1ms B2s_v2 B4ls_v2 B4s_v2 B8ls_v2 B8s_v2 DS1_v2 DS2_v2 D2s_v3 D4s_v3 D2s_v5 D4s_v5",
              3, "B2s B2ms",
              4, "B4ms B8ms B16ls_v2 B16s_v2 B32ls_v2 B32s_v2 DS3_v2 D8s_v3 D8s_v5",
              6, "B12ms",
              8,
                  "B16ms B20ms DS4_v2 DS5_v2 D16s_v3 D32s_v3 D48s_v3 D64s_v3 D16s_v5 D32s_v5 D48s_v5 D64s_v5 D96s_v5"));

  private VmSizes() {}

  /** The most NICs of a size such as {@code Standard_B2ms}, or null if the table lacks it. */
  static @Nullable Integer mostNics(String size) {
    return MOST_NICS.get(Names.fold(size));
  }

  private static ImmutableMap<String, Integer> table(Map<Integer, String> sizesByCount) {
    ImmutableMap.Builder<String, Integer> table = ImmutableMap.builder();
    for (Map.Entry<Integer, String> row : sizesByCount.entrySet()) {
      for (String size : row.getValue().split(" ", -1)) {
        table.put("standard_" + Names.fold(size), row.getKey());
      }
    }
    return table.buildOrThrow();
  }
}
