package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.text.Hole;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A provider configuration.
 *
 * @param name such as {@code azurerm.hub}, or {@code module.old.azurerm} for a module's own block
 * @param subscription its {@code subscription_id}, or a hole if the block does not tell it
 */
record Provider(String name, Lazy<String> subscription) {
  private static final String SUBSCRIPTION = ".subscription_id";
  private static final Pattern GUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** The name in a {@code provider} argument. OpenTofu may follow it with an instance key. */
  static String nameIn(Expression reference) {
    Expression code = reference.asCode();
    if (code instanceof Expression.StringLiteral quoted) {
      return quoted.value();
    }
    return String.join(
        ".", (code instanceof Expression.Index index ? index.collection() : code).names());
  }

  /** Follows a name up through the module calls to the block that configures it. */
  static Provider find(ModuleInstance module, String name) {
    Block block = module.declarations.find("provider." + name);
    ModuleCall call = module.call;
    if (call == null || (block != null && !isProxy(block))) {
      String qualified = module.qualify(name);
      return new Provider(
          qualified,
          new Lazy<>("The provider " + qualified, () -> subscriptionOf(module, block, qualified)));
    }
    if (call.block.body().argument("providers").orElse(null)
        instanceof Expression.ObjectLiteral passed) {
      for (Expression.Item item : passed.items()) {
        if (nameIn(item.key()).equals(name)) {
          return call.caller.provider(nameIn(item.value()));
        }
      }
    }
    return call.caller.provider(name);
  }

  /** A block with nothing but an alias stands for one that the caller passes in. */
  private static boolean isProxy(Block block) {
    return block.body().blocks().isEmpty()
        && block.body().arguments().stream().allMatch(argument -> argument.name().equals("alias"));
  }

  private static String subscriptionOf(ModuleInstance module, @Nullable Block block, String name) {
    Expression argument =
        block == null ? null : block.body().argument("subscription_id").orElse(null);
    return argument != null
            && module.configuration.evaluate(argument, module) instanceof Text id
            && GUID.matcher(id.value()).matches()
        ? id.value()
        : Hole.of(name + SUBSCRIPTION, "--state FILE").marker();
  }

  /** Whether a hole stands for the subscription of a provider configuration. */
  static boolean isSubscription(Hole hole) {
    return hole.label().endsWith(SUBSCRIPTION);
  }
}
