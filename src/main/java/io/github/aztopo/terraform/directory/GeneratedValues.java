package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import org.jspecify.annotations.Nullable;

/** The attributes that generate names, and what is certain of their text before the apply. */
final class GeneratedValues {
  private static final int UUID_LENGTH = 36;

  private GeneratedValues() {}

  /** A hole for the attribute, or null if it is not one of these. */
  static @Nullable Value find(ResourceInstance instance, String name) {
    Text.Filling filling =
        switch (instance.path + "." + name) {
          case "random_pet.id",
              "random_id.id",
              "random_id.hex",
              "random_id.dec",
              "random_id.b64_url",
              "random_integer.id",
              "azurecaf_name.result" ->
              Text.Filling.NAME;
          case "random_uuid.id", "random_uuid.result" ->
              new Text.Filling(UUID_LENGTH, UUID_LENGTH, true);
          case "random_string.id", "random_string.result" -> ofRandomString(instance);
          default -> null;
        };
    if (filling == null) {
      return instance.path.equals("random_integer") && name.equals("result")
          ? new Unknown(Type.NUMBER, instance.causeOf(name))
          : null;
    }
    return Text.hole(instance.causeOf(name), filling);
  }

  private static Text.Filling ofRandomString(ResourceInstance instance) {
    boolean slashFree = !instance.isWritten("override_special");
    Value length = instance.written("length");
    return length instanceof Real number && number.isWhole() && number.clampedInt() > 0
        ? new Text.Filling(number.clampedInt(), number.clampedInt(), slashFree)
        : new Text.Filling(1, Text.UNBOUNDED, slashFree);
  }
}
