package io.github.aztopo.terraform.directory;

import com.google.common.base.Ascii;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.LazyObject;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Whether what a state holds of an instance still tells of the object that its block declares. */
final class Freshness {
  /** These have no default, so leaving one out is a change too. */
  private static final List<String> OPTIONAL =
      List.of("keepers", "triggers", "triggers_replace", "input", "prefix");

  private Freshness() {}

  /**
   * An Azure resource stays the same one while its ID does. Any argument can change what a data
   * source reads or what another provider generates.
   */
  static boolean isFresh(ResourceInstance instance, Map<String, Value> stored) {
    boolean azure = instance.path.startsWith("azurerm_") || instance.path.startsWith("azapi_");
    Set<String> compared = new LinkedHashSet<>(azure ? List.of() : OPTIONAL);
    if (azure && !instance.isData()) {
      compared.addAll(instance.identity());
      compared.remove("type");
    } else {
      instance.body().arguments().forEach(argument -> compared.add(argument.name()));
    }
    for (String name : compared) {
      Value now = BlockObject.isMetaArgument(name) ? Null.UNTYPED : instance.written(name);
      boolean counts = !(now instanceof Null) || (!azure && OPTIONAL.contains(name));
      if (counts && !same(now, stored.getOrDefault(name, Null.UNTYPED), azure)) {
        return false;
      }
    }
    return !azure || isInItsSubscription(instance, stored);
  }

  private static boolean isInItsSubscription(ResourceInstance instance, Map<String, Value> stored) {
    String configured = instance.provider().subscription().get();
    return Holes.in(configured)
        || !(stored.get("id") instanceof Text id)
        || Nodes.subscriptionIn(id.value())
            .map(earlier -> Ascii.equalsIgnoreCase(earlier, configured))
            .orElse(true);
  }

  /** Types do not count, as a provider turns 8 into "8". Azure's names also ignore letter case. */
  private static boolean same(Value marked, Value stored, boolean ignoreCase) {
    Value now = Sensitive.unmark(marked);
    if (now instanceof Unknown || now instanceof LazyObject || stored instanceof Unknown) {
      return false;
    }
    if (now instanceof Null || stored instanceof Null) {
      return now instanceof Null && stored instanceof Null;
    }
    if (now.type().isPrimitive() && stored.type().isPrimitive()) {
      String left = ((Text) Conversion.convert(now, Type.STRING)).value();
      String right = ((Text) Conversion.convert(stored, Type.STRING)).value();
      return ignoreCase ? Names.fold(left).equals(Names.fold(right)) : left.equals(right);
    }
    List<Value> ones = Values.elementsOf(now);
    List<Value> others = Values.elementsOf(stored);
    boolean same =
        now instanceof Dictionary a
            ? stored instanceof Dictionary b && a.keys().equals(b.keys())
            : now instanceof Sequence && stored instanceof Sequence && ones.size() == others.size();
    for (int i = 0; same && i < ones.size(); i++) {
      same = same(ones.get(i), others.get(i), ignoreCase);
    }
    return same;
  }
}
