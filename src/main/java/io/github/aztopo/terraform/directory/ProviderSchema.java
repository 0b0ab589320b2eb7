package io.github.aztopo.terraform.directory;

import static java.util.Objects.requireNonNull;

import io.github.aztopo.hcl.value.Type;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The arguments and attributes of azurerm's resources and data sources, from a generated file that
 * has a line for each type, in order. A line is parsed only when its type is used.
 *
 * <p>After the type's name comes <code>{member member}</code>. A member is its name, then {@code !}
 * if required, {@code ?} if optional, {@code ~} if optional and computed, or {@code =} if computed,
 * then {@code *} if sensitive, then its type: {@code s}, {@code n}, {@code b} or {@code a}ny;
 * {@code L}ist, {@code S}et or {@code M}ap followed by a type; or members in braces.
 */
record ProviderSchema(Map<String, Member> members) {
  static final int MAJOR_VERSION = 4;
  static final String VERSION = "4.74";

  /**
   * An attribute or a kind of nested block.
   *
   * @param type for objects, a collection of {@link Type#OPAQUE}
   * @param nested the members of those objects
   */
  record Member(
      Type type,
      boolean required,
      boolean computed,
      boolean sensitive,
      @Nullable ProviderSchema nested) {}

  private static final Map<String, Optional<ProviderSchema>> PARSED = new ConcurrentHashMap<>();

  /** The schema of a type such as {@code azurerm_lb} or {@code data.azurerm_lb}. */
  static @Nullable ProviderSchema of(String type) {
    return type.contains("azurerm_") ? PARSED.computeIfAbsent(type, File::find).orElse(null) : null;
  }

  @Nullable Member member(String name) {
    return members.get(name);
  }

  private static final class File {
    private static final String TEXT = load();

    private int position;

    private static String load() {
      try (InputStream stream = ProviderSchema.class.getResourceAsStream("azurerm-schema.txt")) {
        return new String(requireNonNull(stream).readAllBytes(), StandardCharsets.ISO_8859_1);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** A binary search over the lines. The first, a comment, sorts before every type. */
    static Optional<ProviderSchema> find(String type) {
      int low = 0;
      int high = TEXT.length();
      while (low < high) {
        int start = TEXT.lastIndexOf('\n', (low + high) / 2 - 1) + 1;
        int space = TEXT.indexOf(' ', start);
        int order = type.compareTo(TEXT.substring(start, space));
        if (order == 0) {
          File line = new File();
          line.position = space + 1;
          return Optional.of(line.schema());
        }
        high = order < 0 ? start : high;
        low = order < 0 ? low : TEXT.indexOf('\n', start) + 1;
      }
      return Optional.empty();
    }

    private ProviderSchema schema() {
      Map<String, Member> members = new HashMap<>();
      while (TEXT.charAt(position++) != '}' && TEXT.charAt(position) != '}') {
        int start = position;
        while ("!?~=".indexOf(TEXT.charAt(position)) < 0) {
          position++;
        }
        members.put(TEXT.substring(start, position), member());
      }
      position += members.isEmpty() ? 1 : 0;
      return new ProviderSchema(members);
    }

    private Member member() {
      char use = TEXT.charAt(position++);
      boolean sensitive = TEXT.charAt(position) == '*';
      position += sensitive ? 1 : 0;
      Type type = type();
      ProviderSchema nested = TEXT.charAt(position) == '{' ? schema() : null;
      return new Member(type, use == '!', use == '~' || use == '=', sensitive, nested);
    }

    private Type type() {
      if (TEXT.charAt(position) == '{') {
        return Type.OPAQUE;
      }
      return switch (TEXT.charAt(position++)) {
        case 's' -> Type.STRING;
        case 'n' -> Type.NUMBER;
        case 'b' -> Type.BOOL;
        case 'L' -> Type.list(type());
        case 'S' -> Type.set(type());
        case 'M' -> Type.map(type());
        default -> Type.ANY;
      };
    }
  }
}
