package io.github.aztopo.layout;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Names;
import java.util.HashMap;
import java.util.Map;

/**
 * One value for each environment. Asking for an environment that is not there is an error that
 * lists those that are, never an empty result.
 *
 * <pre>{@code
 * Environments<String> addressSpace =
 *     Environments.of(Map.of("Dev", "10.1.0.0/16", "Prod", "10.3.0.0/16"));
 * VirtualNetwork.named("hub").addPrefix(addressSpace.get("dev"));
 * }</pre>
 *
 * @param <T> what differs between environments
 */
public final class Environments<T> {
  private final ImmutableMap<String, T> values;
  private final Map<String, String> spellings = new HashMap<>();

  private Environments(ImmutableMap<String, T> values) {
    this.values = values;
    for (String name : values.keySet()) {
      String other = spellings.put(Names.fold(name), name);
      if (other != null) {
        throw new InputException(
            "The environments "
                + other
                + " and "
                + name
                + " differ only in letter case. Rename one.");
      }
    }
  }

  /**
   * These environments, by name.
   *
   * @throws InputException if two names differ only in letter case
   */
  public static <T> Environments<T> of(Map<String, ? extends T> values) {
    return new Environments<>(ImmutableMap.copyOf(values));
  }

  /** Their names, in the order of the map that was given. */
  public ImmutableSet<String> names() {
    return values.keySet();
  }

  /**
   * The value for an environment, named in any letter case.
   *
   * @throws InputException if there is no such environment
   */
  public T get(String name) {
    T value = values.get(spellings.get(Names.fold(name)));
    if (value == null) {
      throw new InputException(
          "There is no environment \""
              + name
              + "\"."
              + (values.isEmpty() ? "" : " Choose from: " + Names.list(names()) + "."));
    }
    return value;
  }

  @Override
  public String toString() {
    return "Environments" + names();
  }
}
