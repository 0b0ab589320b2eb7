package io.github.aztopo.rules.azure;

import com.google.common.collect.Range;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpAddress;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The address field of a security rule or a route, which Azure takes as free text. */
final class AddressText {
  private static final Pattern TAG = Pattern.compile("[A-Za-z][\\w.-]*");

  private AddressText() {}

  /** Whether it looks like a service tag. Azure keeps adding tags, so none is refused. */
  static boolean isTag(String text) {
    return TAG.matcher(text).matches();
  }

  /** The address or prefix that it spells, or null. */
  static @Nullable Cidr prefix(String text) {
    if (text.equals("*") || isTag(text)) {
      return null;
    }
    try {
      return Cidr.parse(text);
    } catch (InputException notAPrefix) {
      return null;
    }
  }

  /** The addresses of a prefix. */
  static Range<IpAddress> range(Cidr prefix) {
    return Range.closed(prefix.first(), prefix.last());
  }
}
