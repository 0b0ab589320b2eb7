package io.github.aztopo.model;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A topology as a JSON object with one array for each type of resource. */
final class TopologyJson {
  private static final String ASSOCIATIONS = "associations";
  private static final String EXTERNALS = "externals";
  private static final String UNPLACED = "unplaced";

  private TopologyJson() {}

  /** Loaded only for a mapper that lacks the module, as any of Jackson 3 does. */
  private static final class OwnMapper {
    static final ObjectMapper JSON = new ObjectMapper().registerModule(new AztopoModule());
  }

  static Map<String, Object> toPlainValues(Topology topology) {
    return OwnMapper.JSON.convertValue(topology, new TypeReference<>() {});
  }

  static Topology fromPlainValues(Map<String, Object> values) {
    return OwnMapper.JSON.convertValue(values, Topology.class);
  }

  /** An untyped reference, which needs its type beside it to be read back. */
  private record TypedId(ResourceType<?> type, String id) {
    static TypedId of(Ref<?> ref) {
      return new TypedId(ref.type(), ref.text());
    }

    Ref<?> ref() {
      return Ref.parse(type, id);
    }
  }

  private record ExternalJson(TypedId resource, Optional<Origin> origin) {}

  private record UnplacedJson(
      Optional<ResourceType<?>> type,
      Optional<String> name,
      Optional<TypedId> known,
      Origin origin,
      String reason) {}

  static final class Serializer extends JsonSerializer<Topology> {
    @Override
    public void serialize(Topology topology, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      Map<String, List<?>> fields = new LinkedHashMap<>();
      for (ResourceType<?> type : ResourceType.values()) {
        if (!type.isInline()) {
          fields.put(type.collectionName(), topology.all(type));
        }
      }
      fields.put(ASSOCIATIONS, topology.associations());
      fields.put(
          EXTERNALS,
          Lists.transform(
              topology.externals(), it -> new ExternalJson(TypedId.of(it.id()), it.origin())));
      fields.put(
          UNPLACED,
          Lists.transform(
              topology.unplaced(),
              it ->
                  new UnplacedJson(
                      it.type(),
                      it.name(),
                      it.known().map(TypedId::of),
                      it.origin(),
                      it.reason())));
      provider.defaultSerializeValue(Maps.filterValues(fields, values -> !values.isEmpty()), json);
    }
  }

  static final class Deserializer extends JsonDeserializer<Topology> {
    @Override
    public Topology deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      if (!parser.isExpectedStartObjectToken()) {
        return (Topology) context.handleUnexpectedToken(Topology.class, parser);
      }
      Topology.Builder topology = Topology.builder();
      try {
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
          parser.nextToken();
          switch (field) {
            case ASSOCIATIONS -> list(parser, context, Association.class).forEach(topology::add);
            case EXTERNALS ->
                list(parser, context, ExternalJson.class)
                    .forEach(it -> topology.add(new External(it.resource().ref(), it.origin())));
            case UNPLACED ->
                list(parser, context, UnplacedJson.class)
                    .forEach(
                        it ->
                            topology.add(
                                new Unplaced(
                                    it.type(),
                                    it.name(),
                                    it.known().map(TypedId::ref),
                                    it.origin(),
                                    it.reason())));
            default ->
                topology.addAll(
                    list(parser, context, ResourceType.ofCollectionName(field).javaType()));
          }
        }
        return topology.build();
      } catch (InputException e) {
        throw JsonMappingException.from(parser, e.getMessage(), e);
      }
    }

    private static <T> List<T> list(
        JsonParser parser, DeserializationContext context, Class<T> type) throws IOException {
      return context.readValue(
          parser, context.getTypeFactory().constructCollectionType(List.class, type));
    }
  }
}
