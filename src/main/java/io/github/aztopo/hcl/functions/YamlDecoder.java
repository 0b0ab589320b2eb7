package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;
import static java.util.Objects.requireNonNull;

import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.value.Limits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * {@code yamldecode}. Terraform reads plain scalars by rules of its own, between YAML 1.1 and 1.2.
 */
final class YamlDecoder {
  private static final String TAG = "tag:yaml.org,2002:";
  private static final Pattern TRUE = Pattern.compile("[yY]|yes|Yes|YES|true|True|TRUE|on|On|ON");
  private static final Pattern FALSE =
      Pattern.compile("[nN]|no|No|NO|false|False|FALSE|off|Off|OFF");
  private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\.\\d++|\\d++(\\.\\d*+)?)([eE][-+]?\\d++)?");
  private static final Pattern BASED = Pattern.compile("0x\\p{XDigit}{1,99}|0o[0-7]{1,99}");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern UNSUPPORTED =
      Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\d{4}-\\d\\d?-\\d\\d?([Tt ]\\d.*)?");

  private final Parser parser;
  private final Arguments call;
  private final Map<String, Value> anchors = new HashMap<>();

  private YamlDecoder(Arguments call) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Limits.TEXT_LENGTH);
    this.parser = new ParserImpl(new StreamReader(call.string(0)), options);
    this.call = call;
  }

  static Value call(Arguments a) {
    a.limits().text(a.string(0).length());
    try {
      return new YamlDecoder(a).document();
    } catch (YAMLException | NumberFormatException e) {
      throw new EvaluationException("The text is not valid YAML.");
    }
  }

  private Value document() {
    parser.getEvent();
    require(accept(Event.ID.DocumentStart), "The text holds no YAML document.");
    Value value = value(0);
    parser.getEvent();
    require(accept(Event.ID.StreamEnd), "The text holds more than one YAML document.");
    return value;
  }

  private boolean accept(Event.ID id) {
    return parser.checkEvent(id) && parser.getEvent() != null;
  }

  private Value value(int depth) {
    Limits.checkNesting(depth);
    call.limits().elements(2);
    NodeEvent event = (NodeEvent) parser.getEvent();
    if (event instanceof AliasEvent) {
      Value target = anchors.get(event.getAnchor());
      require(target != null, "An alias has no anchor before it.");
      return requireNonNull(target);
    }
    Value value =
        event instanceof ScalarEvent scalar
            ? scalar(scalar)
            : event.is(Event.ID.SequenceStart) ? sequence(depth) : mapping(depth);
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), value);
    }
    return value;
  }

  private Value sequence(int depth) {
    List<Value> elements = new ArrayList<>();
    while (!accept(Event.ID.SequenceEnd)) {
      elements.add(value(depth + 1));
    }
    return Sequence.tuple(elements);
  }

  private Value mapping(int depth) {
    Map<String, Value> attributes = new HashMap<>();
    boolean known = true;
    while (!accept(Event.ID.MappingEnd)) {
      boolean merges =
          parser.peekEvent() instanceof ScalarEvent first
              && first.isPlain()
              && first.getValue().equals("<<");
      Value key = Conversion.convert(value(depth + 1), Type.STRING);
      Value value = value(depth + 1);
      require(!(key instanceof Null), "A key must not be null.");
      if (merges) {
        require(value instanceof Dictionary, "Only a mapping can be merged.");
        call.limits().elements(Values.elementsOf(value).size());
        ((Dictionary) value).forEach(attributes::put);
      } else if (key instanceof Text name) {
        attributes.put(name.value(), value);
      } else {
        known = false;
      }
    }
    return known ? Dictionary.object(attributes) : unknown(attributes.keySet().toString());
  }

  private Value scalar(ScalarEvent scalar) {
    String text = scalar.getValue();
    if (scalar.getTag() != null && !scalar.getTag().equals(TAG + "str")) {
      require(scalar.getTag().startsWith(TAG), "Terraform knows no such tag.");
      return unknown(scalar.getTag() + text);
    }
    if (scalar.getTag() != null || !scalar.isPlain()) {
      return Text.of(text);
    }
    if (TRUE.matcher(text).matches() || FALSE.matcher(text).matches()) {
      return Bool.of(TRUE.matcher(text).matches());
    }
    if (NULL.matcher(text).matches()) {
      return Null.UNTYPED;
    }
    if (DECIMAL.matcher(text).matches()) {
      return Conversion.convert(Text.of(text), Type.NUMBER);
    }
    if (BASED.matcher(text).matches()) {
      return Real.of(new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 8));
    }
    if (DATE.matcher(text).matches()) {
      return Text.of(TimeFunctions.isTime(text + "T00:00:00Z") ? text + "T00:00:00Z" : text);
    }
    if (TimeFunctions.isTime(text) && text.endsWith("Z") && !text.contains(".")) {
      return Text.of(text);
    }
    return UNSUPPORTED.matcher(text).matches() ? unknown(text) : Text.of(text);
  }

  private static Value unknown(String text) {
    return Unknown.from(Type.UNKNOWN, "yamldecode", List.of(Text.of(text)));
  }
}
