package io.github.aztopo.hcl.value;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.text.Hole;
import io.github.aztopo.text.Holes;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Why a value is unknown.
 *
 * @param hole its identity, and what would supply it: unknowns with equal holes are equal
 * @param address the address that {@code --value} takes for it, if it is an attribute
 * @param failure the error, with its place, that left it unknown. Evaluation goes on, and the error
 *     is reported only if the network turns out to depend on the value.
 */
public record Cause(Hole hole, @Nullable String address, @Nullable String failure) {
  private static final int MOST_SOURCES = 8;
  private static final int DIGEST_DIGITS = 12;

  /** An attribute that only the provider knows. */
  public static Cause unread(String address) {
    return new Cause(Hole.ofValue(address), address, null);
  }

  /** Something that no option supplies. */
  public static Cause named(String label) {
    return new Cause(Hole.of(label), null, null);
  }

  /** The cause for an attribute of this value. */
  public Cause attribute(String name) {
    if (failure != null) {
      return this;
    }
    return address != null && name.matches("[\\w-]+")
        ? unread(address + "." + name)
        : derive("lookup", List.of(Unknown.of(this), Text.of(name)));
  }

  /** The unread values that it comes from, for a message. */
  public String sources() {
    return sourcesOf(hole.label());
  }

  /**
   * The cause for the result of an operation. The same operation on the same operands gives an
   * equal cause. The known operands enter its label only as a digest, as one may be a password.
   */
  public static Cause derive(String operation, List<? extends Value> operands) {
    Derivation derivation = new Derivation();
    derivation.mix(operation);
    operands.forEach(derivation::add);
    if (derivation.failed != null) {
      return derivation.failed;
    }
    String digest = HexFormat.of().toHexDigits(derivation.digest, DIGEST_DIGITS);
    String label = operation + "(" + String.join(", ", derivation.sources) + ")#" + digest;
    return new Cause(new Hole(label, ImmutableList.copyOf(derivation.options)), null, null);
  }

  private static String sourcesOf(String label) {
    int end = label.length() - DIGEST_DIGITS - 2;
    return label.startsWith(")#", end) ? label.substring(label.indexOf('(') + 1, end) : label;
  }

  private static final class Derivation {
    private final Set<String> sources = new LinkedHashSet<>();
    private final Set<String> options = new LinkedHashSet<>();
    private long digest;
    private @Nullable Cause failed;

    void add(Value operand) {
      Value value = Sensitive.unmark(operand);
      if (value instanceof Unknown unknown) {
        failed = failed == null && unknown.cause().failure != null ? unknown.cause() : failed;
        addSource(unknown.cause().hole);
        mix(unknown.cause().hole.label());
      } else if (value instanceof Text text) {
        addText(text.value());
      } else if (value instanceof Sequence sequence) {
        mix("[" + sequence.size());
        sequence.elements().forEach(this::add);
      } else if (value instanceof Dictionary dictionary) {
        mix("{" + dictionary.size());
        dictionary.keys().forEach(this::addText);
        dictionary.values().forEach(this::add);
      } else if (value instanceof LazyObject object) {
        sources.add(object.address());
        mix(object.address());
      } else {
        mix(value instanceof Null ? "null" : value.toString());
      }
    }

    private void addText(String text) {
      Holes.of(text).forEach(this::addSource);
      mix('"' + Holes.display(text));
    }

    private void addSource(Hole hole) {
      if (sources.size() < MOST_SOURCES) {
        Splitter.on(", ").split(sourcesOf(hole.label())).forEach(sources::add);
        options.addAll(hole.options());
      }
    }

    void mix(String text) {
      for (int i = 0; i <= text.length(); i++) {
        digest = (digest + (i < text.length() ? text.charAt(i) : -1)) * 0x9e3779b97f4a7c15L;
        digest ^= digest >>> 29;
      }
    }
  }
}
