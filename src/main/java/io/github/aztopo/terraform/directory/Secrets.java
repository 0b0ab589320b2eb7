package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which attributes hold secrets, and keeps sensitive text out of the model. */
final class Secrets {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          """
          .*(password|passwd|passphrase|secret|token|connection_?string|sensitive|private_?key|credential).*
          | (.*_)?(pem|pfx|sas|pwd|base64|certificate|signature|kube_?config.*) | .+_keys?
          """,
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

  /** Of a provider that aztopo has no schema for, only attributes with such a name are read. */
  private static final Pattern HARMLESS_NAME =
      Pattern.compile(
          "(.*_)?(ids?|names?|locations?|regions?|zones?|fqdn|ips?|cidrs?|ports?|tags|address(es)?|prefix(es)?)");

  /** These hold only what the configuration itself generates or passes on. */
  private static final Pattern HARMLESS_TYPE =
      Pattern.compile(
          "random_(pet|id|string|integer|uuid\\d?|shuffle)|(azapi|azurecaf|azurerm|null|terraform|time)_.*");

  private final Set<String> published = new HashSet<>();
  private final Map<String, Cause> standIns = new HashMap<>();

  /** Whether nothing may be learnt from an attribute of that resource type or block. */
  static boolean isSecret(String path, String name, ProviderSchema.@Nullable Member member) {
    if (member != null) {
      return member.sensitive();
    }
    return soundsSecret(name)
        || !(HARMLESS_TYPE.matcher(path).matches() || HARMLESS_NAME.matcher(name).matches());
  }

  static boolean soundsSecret(String name) {
    return SECRET_NAME.matcher(name).matches();
  }

  /** Notes a name or an ID that the configuration gives without any mark. */
  void notePublic(String text) {
    published.add(text);
  }

  /**
   * What the model may be told of a sensitive value. A name or ID that is public anyway stays as it
   * is, as when a module marks an output that holds a whole resource. Anything else is unknown, and
   * equal texts get the same cause, so that links by name still resolve.
   *
   * @param address where it is used, which names its hole if this is the first use
   */
  Value disclose(Value sensitive, String address) {
    Value value = Sensitive.unmark(sensitive);
    if (value instanceof Null
        || (value instanceof Unknown unknown && unknown.cause().failure() != null)) {
      return value;
    }
    if (value instanceof Text text) {
      return published.contains(text.value())
          ? text
          : Unknown.of(
              standIns.computeIfAbsent(
                  text.value(), unused -> Cause.named("sensitive " + address)));
    }
    return Unknown.of(Cause.named("sensitive " + address));
  }
}
