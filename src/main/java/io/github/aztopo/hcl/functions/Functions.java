package io.github.aztopo.hcl.functions;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The built-in functions by name. Each is made on first use, which keeps start-up short. */
public final class Functions {
  private static final Map<String, BuiltIn> MADE = new ConcurrentHashMap<>();

  private Functions() {}

  /** The function, or null if it is impure, a provider's, or not implemented. */
  public static @Nullable BuiltIn find(String name) {
    return MADE.computeIfAbsent(name, Functions::make);
  }

  private static @Nullable BuiltIn make(String name) {
    BuiltIn found = CollectionFunctions.find(name);
    found = found != null ? found : StringFunctions.find(name);
    found = found != null ? found : TypeFunctions.find(name);
    found = found != null ? found : SequenceFunctions.find(name);
    found = found != null ? found : NumberFunctions.find(name);
    found = found != null ? found : NetworkFunctions.find(name);
    found = found != null ? found : SetFunctions.find(name);
    found = found != null ? found : EncodingFunctions.find(name);
    found = found != null ? found : FileFunctions.find(name);
    return found != null ? found : TimeFunctions.find(name);
  }
}
