package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.LazyObject;
import io.github.aztopo.hcl.value.Value;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Function;

/** The first part of a reference, such as {@code var} or {@code data.azurerm_subnet}. */
final class Namespace extends LazyObject {
  private final String prefix;
  private final Function<String, Value> members;

  Namespace(String prefix, Function<String, Value> members) {
    this.prefix = prefix;
    this.members = members;
  }

  @Override
  public String address() {
    return prefix;
  }

  @Override
  public Value find(String name) {
    return members.apply(name);
  }

  @Override
  public Optional<Collection<String>> names() {
    throw new EvaluationException("A name must follow " + prefix + ". Put text in quotes.");
  }
}
