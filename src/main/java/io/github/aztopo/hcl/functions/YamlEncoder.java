package io.github.aztopo.hcl.functions;

import com.google.common.base.CharMatcher;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.value.Limits;
import java.util.List;

/**
 * {@code yamlencode}, for values whose strings are printable and fit on a line. How Terraform folds
 * and escapes the others is not reproduced, so their result is unknown.
 */
final class YamlEncoder {
  private static final int WIDTH = 80;

  private final StringBuilder yaml = new StringBuilder();
  private final Limits limits;
  private boolean exact = true;

  private YamlEncoder(Limits limits) {
    this.limits = limits;
  }

  static Value call(Arguments a) {
    YamlEncoder encoder = new YamlEncoder(a.limits());
    Value value = a.get(0);
    encoder.write(value, 0);
    boolean bare = value instanceof Null || value instanceof Real || value instanceof Bool;
    return encoder.exact ? a.produce(encoder.yaml + (bare ? "\n...\n" : "\n")) : a.unknown();
  }

  private void write(Value value, int indent) {
    List<Value> elements = Values.elementsOf(value);
    if (elements.isEmpty()) {
      scalar(value);
    }
    for (int i = 0; i < elements.size(); i++) {
      Value element = elements.get(i);
      if (i > 0) {
        newLine(indent);
      }
      if (value instanceof Dictionary dictionary) {
        scalar(Text.of(dictionary.keys().get(i)));
        yaml.append(':');
        int inner = element instanceof Sequence ? indent : indent + 2;
        if (Values.elementsOf(element).isEmpty()) {
          yaml.append(' ');
        } else {
          newLine(inner);
        }
        write(element, inner);
      } else {
        yaml.append("- ");
        write(element, indent + 2);
      }
    }
  }

  private void newLine(int indent) {
    limits.text(indent);
    yaml.append('\n').append(" ".repeat(indent));
  }

  private void scalar(Value value) {
    if (!(value instanceof Text text)) {
      yaml.append(JsonCodec.encode(value, limits));
      return;
    }
    limits.text(text.value().length());
    yaml.append('"').append(text.value().replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
    exact &=
        CharMatcher.inRange(' ', '~').matchesAllOf(text.value())
            && yaml.length() - yaml.lastIndexOf("\n") <= WIDTH;
  }
}
