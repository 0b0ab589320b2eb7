package io.github.aztopo.model;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import io.github.aztopo.text.Names;
import java.util.List;

/** A fixed choice whose {@code toString} is Azure's spelling, such as {@code StandardV2}. */
public interface AzureEnum {
  /** Azure's spelling. */
  @JsonValue
  @Override
  String toString();

  /**
   * The constant that Azure spells as {@code text}, in any letter case.
   *
   * @throws InputException if there is none
   */
  static <E extends Enum<E> & AzureEnum> E parse(Class<E> type, String text) {
    E[] constants = type.getEnumConstants();
    for (E constant : constants) {
      if (Ascii.equalsIgnoreCase(constant.toString(), text)) {
        return constant;
      }
    }
    throw new InputException(
        "\"" + text + "\" is not one of " + Names.list(List.of(constants)) + ".");
  }
}
