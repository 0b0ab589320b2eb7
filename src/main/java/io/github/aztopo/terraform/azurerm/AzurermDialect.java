package io.github.aztopo.terraform.azurerm;

import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.value.Fields;
import io.github.aztopo.value.IdCache;
import io.github.aztopo.value.Node;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to read the attributes of one instance. azurerm writes an unset one as null or as empty text.
 * What a resource leaves out is unset too, but what a data source leaves out is unknown.
 *
 * @param origin the instance's address and place
 * @param describes whether it is a data source
 * @param isRequest whether the attributes are arguments as written, with nothing computed
 */
public record AzurermDialect(IdCache ids, Origin origin, boolean describes, boolean isRequest)
    implements Fields.Dialect {
  @Override
  public @Nullable Node lookUp(Node object, String name) {
    if (!object.isMap() && !object.isNull()) {
      throw new InputException(object.name() + " must be a block.");
    }
    Node value = object.entries().get(name);
    if (value == null) {
      return describes ? object.asUnknown("") : null;
    }
    return value.isNull() || (value.isText() && value.text().isEmpty()) ? null : value;
  }

  /** The decoder places each problem at its instance. */
  @Override
  public InputException place(Node value, InputException problem) {
    return problem;
  }

  @Override
  public Origin originOf(Node body) {
    return origin;
  }

  @Override
  public Optional<String> nameOf(Fields child) {
    return child.required("name", child::name);
  }

  @Override
  public void unknownChoice(Node value, String choices) {
    throw new InputException(value.name() + " must be one of " + choices + ".");
  }
}
