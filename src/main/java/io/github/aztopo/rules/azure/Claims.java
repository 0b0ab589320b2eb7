package io.github.aztopo.rules.azure;

import com.google.common.collect.Range;
import com.google.common.collect.RangeMap;
import io.github.aztopo.model.Resource;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values that only one resource may hold, such as a priority within a profile. */
final class Claims {
  private final Inspection inspection;
  private final AzureRule rule;
  private final Map<Object, Resource> holders = new HashMap<>();

  Claims(Inspection inspection, AzureRule rule) {
    this.inspection = inspection;
    this.rule = rule;
  }

  /** Two resources that want one thing, and the check on which to report it. */
  record Clash(Resource holder, Check check) {}

  /**
   * Takes a range if it is free, and otherwise returns the first of those that hold a part of it.
   */
  static <K extends Comparable<? super K>, V> @Nullable V claimRange(
      RangeMap<K, V> taken, Range<K> range, V claimant) {
    Iterator<V> holders = taken.subRangeMap(range).asMapOfRanges().values().iterator();
    if (holders.hasNext()) {
      return holders.next();
    }
    taken.put(range, claimant);
    return null;
  }

  /** The clash, if another resource holds the value and the input defines either of the two. */
  @Nullable Clash claim(Object value, Resource claimant) {
    Resource holder = holders.putIfAbsent(value, claimant);
    if (holder == null
        || holder.id().equals(claimant.id())
        || (holder.external() && claimant.external())) {
      return null;
    }
    return new Clash(holder, inspection.checkEither(rule, claimant.id(), holder.id()));
  }
}
