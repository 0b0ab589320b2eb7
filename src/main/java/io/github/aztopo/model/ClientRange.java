package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/** Client addresses under Subnet routing: one address, a range, or a prefix. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(builder = ClientRange.Builder.class)
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public abstract class ClientRange {
  static final Schema<ClientRange, Builder> SCHEMA =
      Schema.of(ClientRange.class, ClientRange::builder);

  public static final Attribute<ClientRange, IpAddress> FIRST =
      SCHEMA.required("first", plain(IpAddress.class), ClientRange::first, Builder::first);
  public static final Attribute<ClientRange, Optional<IpAddress>> LAST =
      SCHEMA.optional("last", plain(IpAddress.class), ClientRange::last, Builder::last);
  public static final Attribute<ClientRange, OptionalInt> SCOPE =
      SCHEMA.optionalInt("scope", ClientRange::scope, Builder::scope);

  ClientRange() {}

  /** An empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  /** The first address. */
  public abstract IpAddress first();

  /** The last address of a range. */
  public abstract Optional<IpAddress> last();

  /** The length of a prefix. */
  public abstract OptionalInt scope();

  /** Builds a {@link ClientRange}. */
  public static final class Builder extends ImmutableClientRange.Builder implements ValueBuilder {
    Builder() {}
  }
}
