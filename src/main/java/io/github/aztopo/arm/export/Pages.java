package io.github.aztopo.arm.export;

import io.github.aztopo.model.Origin;
import io.github.aztopo.value.Fields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Tells which pages of a result are not followed by the rest of it. */
final class Pages {
  /** The pages of one Resource Graph query, which all state the same total. */
  private record Query(Origin firstPage, Set<String> ids) {}

  private final Map<Integer, Query> queriesByTotal = new TreeMap<>();
  private final List<String> warnings = new ArrayList<>();

  void add(Fields page, List<String> ids) {
    Optional<Integer> total = page.integer("totalRecords").or(() -> page.integer("total_records"));
    total.ifPresent(
        size ->
            queriesByTotal
                .computeIfAbsent(size, unused -> new Query(page.origin(), new HashSet<>()))
                .ids()
                .addAll(ids));
    boolean hasNext =
        Stream.of("nextLink", "next_link", "$skipToken", "skipToken", "skip_token")
            .anyMatch(page::has);
    if (hasNext && total.orElse(0) <= ids.size()) {
      warnings.add(
          page.origin()
              + ": This page has a next page. Unless that is among the inputs, the topology is incomplete.");
    } else if (page.flag("resultTruncated").orElse(false) && total.orElse(0) <= ids.size()) {
      warnings.add(
          page.origin()
              + ": Resource Graph truncated this result, so the topology is incomplete. Query again with no limit, and fetch every page.");
    }
  }

  List<String> warnings() {
    List<String> all = new ArrayList<>(warnings);
    queriesByTotal.forEach(
        (total, query) -> {
          if (query.ids().size() < total) {
            all.add(
                query.firstPage()
                    + ": The input holds "
                    + query.ids().size()
                    + " of the "
                    + total
                    + " resources that this query found, so the topology is incomplete. Fetch each next page with --skip-token, and pass them all.");
          }
        });
    return all;
  }
}
