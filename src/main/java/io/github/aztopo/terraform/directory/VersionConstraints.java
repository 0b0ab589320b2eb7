package io.github.aztopo.terraform.directory;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Constraints such as {@code ">= 3.7, < 5"} and {@code "~> 4.0"}. */
final class VersionConstraints {
  private static final Pattern CONDITION =
      Pattern.compile(
          "\\s*(|=|!=|[<>]=?|~>)\\s*v?(\\d{1,6})(?:\\.(\\d{1,6}))?(?:\\.(\\d{1,6}))?\\s*");
  private static final long MINOR = 1_000_000;
  private static final long MAJOR = MINOR * MINOR;

  /** The version whose schema is shipped comes first, then the others from the newest. */
  private static final List<Integer> PREFERRED = List.of(ProviderSchema.MAJOR_VERSION, 5, 3, 2, 1);

  /** The lowest and highest versions allowed, as numbers that sort as versions do. */
  private record Range(long lowest, long highest) {}

  private VersionConstraints() {}

  /** The major version of azurerm to assume where no lock file tells it. */
  static int majorVersion(List<String> constraints) {
    Range range = rangeOf(String.join(",", constraints));
    for (int major : PREFERRED) {
      if (range.lowest < (major + 1) * MAJOR && range.highest >= major * MAJOR) {
        return major;
      }
    }
    return ProviderSchema.MAJOR_VERSION;
  }

  /** Whether a version may meet a constraint. What cannot be parsed, such as a beta, may. */
  static boolean allows(String constraint, String version) {
    Range allowed = rangeOf(constraint);
    Range given = rangeOf(version);
    return given.highest >= allowed.lowest && given.lowest <= allowed.highest;
  }

  private static Range rangeOf(String constraint) {
    long lowest = 0;
    long highest = Long.MAX_VALUE;
    for (String text : Splitter.on(',').split(constraint)) {
      Matcher condition = CONDITION.matcher(text);
      if (!condition.matches() || condition.group(1).equals("!=")) {
        continue;
      }
      String operator = condition.group(1);
      long version = part(condition, 2) * MAJOR + part(condition, 3) * MINOR + part(condition, 4);
      if (!operator.startsWith("<")) {
        lowest = Math.max(lowest, operator.equals(">") ? version + 1 : version);
      }
      if (operator.equals("~>")) {
        long unit = condition.group(4) == null ? MAJOR : MINOR;
        highest = Math.min(highest, (version / unit + 1) * unit - 1);
      } else if (!operator.startsWith(">")) {
        highest = Math.min(highest, operator.equals("<") ? version - 1 : version);
      }
    }
    return new Range(lowest, highest);
  }

  private static long part(Matcher condition, int group) {
    return condition.group(group) == null ? 0 : Long.parseLong(condition.group(group));
  }
}
