package io.github.aztopo.arm.export;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parser that refuses one resource too large to hold, before it fills the heap. */
final class BoundedParser extends JsonParserDelegate {
  private static final long MAX_MEGABYTES =
      Longs.constrainToRange((Runtime.getRuntime().maxMemory() >> 20) / 3, 64, 256);
  private static final int BYTES_PER_VALUE = 90;

  private final Source source;
  private long bytes;

  BoundedParser(Source source, JsonParser parser) {
    super(parser);
    this.source = source;
  }

  void startResource() {
    bytes = 0;
  }

  Origin origin() {
    return source.at(currentTokenLocation().getLineNr());
  }

  /** Reads the current value into {@code fields}, under the name of its field. */
  void readField(Map<String, Node> fields) throws IOException {
    Node field = Node.read(source, this);
    if (fields.putIfAbsent(field.name(), field) != null) {
      throw field.error(
          "\"" + Ascii.truncate(field.name(), 60, "...") + "\" is given twice. Remove one.");
    }
  }

  @Override
  public @Nullable JsonToken nextToken() throws IOException {
    JsonToken token = super.nextToken();
    if (token != null && !token.isStructEnd()) {
      bytes += getTextLength() + (token == JsonToken.FIELD_NAME ? 0 : BYTES_PER_VALUE);
    }
    if (bytes > MAX_MEGABYTES << 20) {
      throw new InputException(
              "This one object would take over "
                  + MAX_MEGABYTES
                  + " MB of memory, far more than any Azure resource. Check that it is the file you meant.")
          .at(origin());
    }
    return token;
  }
}
