package io.github.aztopo.arm.template;

import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Text;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates, in ISO 8601 and UTC. Any other format or zone is left as a hole. */
final class DateFunctions {
  private static final Pattern DURATION = Pattern.compile("(-?)P([^T]*)(T.+)?");

  private DateFunctions() {}

  static @Nullable Value apply(Call call) {
    try {
      return switch (call.function()) {
        case "datetimefromepoch" -> new Text(Instant.ofEpochSecond(call.integer(0)).toString());
        case "datetimetoepoch" -> new Int(Instant.parse(call.knownText(0)).getEpochSecond());
        case "datetimeadd" -> add(call);
        default -> null;
      };
    } catch (DateTimeException | ArithmeticException e) {
      throw call.notEvaluated();
    }
  }

  private static Value add(Call call) {
    Matcher duration = DURATION.matcher(call.text(1));
    if (call.size() > 2
        || call.hasHoles()
        || !call.text(0).matches("[\\d-]+T[\\d:]+Z")
        || !duration.matches()) {
      return call.asHole();
    }
    OffsetDateTime time = OffsetDateTime.parse(call.text(0));
    if (!duration.group(2).isEmpty()) {
      time = time.plus(Period.parse(duration.group(1) + "P" + duration.group(2)));
    }
    if (duration.group(3) != null) {
      time = time.plus(Duration.parse(duration.group(1) + "P" + duration.group(3)));
    }
    return new Text(time.toInstant().toString());
  }
}
