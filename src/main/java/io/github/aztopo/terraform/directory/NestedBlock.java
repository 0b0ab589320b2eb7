package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.Scope;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.text.Names;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A block inside a resource, such as a frontend or an IP configuration. */
final class NestedBlock extends BlockObject {
  private final BlockObject parent;
  private final String attribute;
  private final int position;
  private final Place place;

  NestedBlock(
      BlockObject parent, String attribute, int position, Body body, Scope scope, Place place) {
    super(
        parent.configuration,
        parent.path + "." + attribute,
        schemaOf(parent, attribute),
        body,
        scope);
    this.parent = parent;
    this.attribute = attribute;
    this.position = position;
    this.place = place;
  }

  private static @Nullable ProviderSchema schemaOf(BlockObject parent, String attribute) {
    ProviderSchema.Member member = parent.member(attribute);
    return member == null ? null : member.nested();
  }

  /** Its position among the blocks of its type as they are written. */
  int position() {
    return position;
  }

  @Override
  public String address() {
    return parent.address() + "." + attribute + "[" + position + "]";
  }

  @Override
  Place place() {
    return place;
  }

  @Override
  Value fact(String name) {
    return written(name);
  }

  @Override
  public @Nullable Value find(String name) {
    Value value = Secrets.isSecret(path, name, member(name)) ? Null.UNTYPED : written(name);
    if (!(value instanceof Null)) {
      return value;
    }
    Optional<String> id = name.equals("id") && member("id") != null ? azureId() : Optional.empty();
    return id.isPresent() ? Text.of(id.get(), Text.Filling.NAME) : unwritten(name, false);
  }

  /** {@code --value} takes no index, so no option supplies it. */
  @Override
  Cause causeOf(String name) {
    return Cause.named(address() + "." + name);
  }

  /** A block that is a resource of the model has its ID below its parent's. */
  @Override
  Optional<String> azureId() {
    Optional<ResourceType<?>> owner = Azurerm.modelType(parent.path);
    for (ResourceType<?> type : ResourceType.values()) {
      String segment = type.azureType().substring(type.azureType().lastIndexOf('/'));
      // azurerm names such a block after Azure's segment: backend_address_pool,
      // backendAddressPools.
      if (owner.isPresent()
          && type.parent().equals(owner)
          && Names.fold(segment).startsWith("/" + attribute.replace("_", ""))) {
        Optional<String> id =
            parent
                .azureId()
                .flatMap(above -> part("name").map(name -> above + segment + "/" + name));
        id.ifPresent(configuration.secrets::notePublic);
        return id;
      }
    }
    return Optional.empty();
  }
}
