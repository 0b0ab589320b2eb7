package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.value.Type.ANY;

import io.github.aztopo.hcl.functions.BuiltIn.Accepts;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import org.jspecify.annotations.Nullable;

/** Conversion and sensitivity. */
final class TypeFunctions {
  private TypeFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "tostring" -> to(Type.STRING);
      case "tonumber" -> to(Type.NUMBER);
      case "tobool" -> to(Type.BOOL);
      case "tolist" -> to(Type.list(ANY));
      case "toset" -> to(Type.set(ANY));
      case "tomap" -> to(Type.map(ANY));
      case "sensitive" -> onAnything(a -> Sensitive.mark(a.get(0)));
      case "nonsensitive" -> onAnything(a -> Sensitive.unmark(a.get(0)));
      case "issensitive" -> onAnything(TypeFunctions::isSensitive);
      case "ephemeralasnull" -> onAnything(TypeFunctions::ephemeralAsNull);
      default -> null;
    };
  }

  private static BuiltIn onAnything(BuiltIn.Body body) {
    return BuiltIn.of(Type.UNKNOWN, body, ANY).accepting(Accepts.EVERYTHING);
  }

  private static BuiltIn to(Type type) {
    return onAnything(
        a -> {
          a.limits().elements(Values.elementsOf(Sensitive.unmark(a.get(0))).size());
          a.limits().step(a.get(0).contents().size());
          return Conversion.convert(a.get(0), type);
        });
  }

  private static Value isSensitive(Arguments a) {
    return a.get(0) instanceof Unknown ? a.unknown() : Bool.of(a.get(0) instanceof Sensitive);
  }

  /** Ephemeral values are held as sensitive ones, so what is sensitive may or may not stay. */
  private static Value ephemeralAsNull(Arguments a) {
    return a.get(0).holds(Contents.SENSITIVE) ? a.unknown() : a.get(0);
  }
}
