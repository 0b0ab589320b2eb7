package io.github.aztopo.rules.azure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import io.github.aztopo.text.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How many NICs each VM size takes. The table names its source, and is read on first use. */
final class VmSizes {
  private static final ImmutableMap<String, Integer> MOST_NICS = read();

  private VmSizes() {}

  /** The most NICs of a size such as {@code Standard_B2ms}, or null if the table lacks it. */
  static @Nullable Integer mostNics(String size) {
    return MOST_NICS.get(Names.fold(size));
  }

  private static ImmutableMap<String, Integer> read() {
    ImmutableMap.Builder<String, Integer> table = ImmutableMap.builder();
    try {
      for (String line :
          Resources.readLines(requireNonNull(VmSizes.class.getResource("vm-sizes.txt")), UTF_8)) {
        List<String> words = Splitter.on(' ').splitToList(Names.fold(line));
        for (String size : line.startsWith("#") ? List.<String>of() : Iterables.skip(words, 1)) {
          table.put("standard_" + size, Integer.valueOf(words.get(0)));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return table.buildOrThrow();
  }
}
