package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;

import com.google.common.base.CharMatcher;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.value.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** {@code csvdecode}: RFC 4180, with a header row. Blank lines are skipped. */
final class CsvDecoder {
  private final String text;
  private final Limits limits;
  private int position;

  private CsvDecoder(String text, Limits limits) {
    this.text = text.replace("\r\n", "\n") + "\n";
    this.limits = limits;
  }

  static Value call(Arguments a) {
    a.limits().text(a.string(0).length());
    CsvDecoder decoder = new CsvDecoder(a.string(0), a.limits());
    List<String> header = decoder.row();
    require(!header.isEmpty(), "There is no header row.");
    require(new HashSet<>(header).size() == header.size(), "Two columns have the same name.");
    List<Value> rows = new ArrayList<>();
    for (List<String> row = decoder.row(); !row.isEmpty(); row = decoder.row()) {
      require(row.size() == header.size(), "A row has more or fewer fields than the header.");
      rows.add(object(header, row));
    }
    return Sequence.list(object(header, header).type(), rows);
  }

  private static Dictionary object(List<String> header, List<String> row) {
    Map<String, Value> fields = new HashMap<>();
    for (int i = 0; i < header.size(); i++) {
      fields.put(header.get(i), Text.of(row.get(i)));
    }
    return Dictionary.object(fields);
  }

  /** The next row's fields, or none at the end. */
  private List<String> row() {
    while (text.startsWith("\n", position)) {
      position++;
    }
    List<String> fields = new ArrayList<>();
    for (boolean more = position < text.length(); more; more = text.charAt(position++) == ',') {
      limits.elements(2);
      fields.add(text.charAt(position) == '"' ? quoted() : bare());
      require(",\n".indexOf(text.charAt(position)) >= 0, "A quote is out of place.");
    }
    return fields;
  }

  private String bare() {
    int start = position;
    position = CharMatcher.anyOf(",\n\"").indexIn(text, start);
    return text.substring(start, position);
  }

  private String quoted() {
    int start = position;
    while (text.charAt(position) == '"') {
      position = text.indexOf('"', position + 1) + 1;
      require(position > 0, "A quoted field is never closed.");
    }
    return text.substring(start + 1, position - 1).replace("\"\"", "\"");
  }
}
