package io.github.aztopo.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Holes;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/**
 * Streaming JSON in and out. It avoids data binding, whose start-up the command line would feel.
 */
public final class Json {
  /** How deep objects and arrays may nest. */
  public static final int MAX_DEPTH = 200;

  private static final JsonFactory STRICT =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private static final JsonFactory LENIENT =
      STRICT
          .rebuild()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  private Json() {}

  /** Work on an open parser. */
  public interface Reading<T> {
    /** Reads from a parser that stands before its first token. */
    T read(JsonParser parser) throws IOException;
  }

  /** Work on an open generator. */
  public interface Writing {
    /** Writes one value. */
    void write(JsonGenerator json) throws IOException;
  }

  /**
   * Opens a source in any Unicode encoding and reads it. An error gives the place but never
   * Jackson's own message, which quotes the input: in a state file that could be a secret.
   */
  public static <T> T read(Source source, Reading<T> reading) {
    return read(STRICT, source, reading);
  }

  /**
   * The same for JSON as Azure takes it in a template: with comments, strings of several lines,
   * trailing commas, and single quotes or none around a name.
   */
  public static <T> T readLeniently(Source source, Reading<T> reading) {
    return read(LENIENT, source, reading);
  }

  private static <T> T read(JsonFactory factory, Source source, Reading<T> reading) {
    try (InputStream stream = source.bytes().openStream();
        JsonParser parser = factory.createParser(stream)) {
      try {
        return reading.read(parser);
      } catch (JsonProcessingException e) {
        JsonLocation place = parser.currentLocation();
        throw new InputException(cause(e))
            .at(source.at(place.getLineNr()) + ":" + place.getColumnNr());
      }
    } catch (CharConversionException e) {
      throw new InputException("This is not Unicode text. Save it as UTF-8.").at(source.name());
    } catch (IOException e) {
      throw source.unreadable(e);
    }
  }

  private static String cause(JsonProcessingException e) {
    String message = String.valueOf(e.getOriginalMessage());
    if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
      return "The JSON ends too early: the file is truncated. Export or copy it again.";
    }
    if (e instanceof StreamConstraintsException) {
      return message.contains("nesting depth")
          ? "The JSON nests deeper than " + MAX_DEPTH + " levels. Check that it is the right file."
          : "The JSON holds a single text, name or number past the size limit. Shorten or remove it.";
    }
    if (message.startsWith("Invalid UTF-8")) {
      return "This is not UTF-8 text. Save the file as UTF-8.";
    }
    return "This is not valid JSON. Look for a missing or extra comma, quote or bracket just before here.";
  }

  /**
   * One value as indented text that ends in a newline, the same on every platform. A {@linkplain
   * Hole hole} is shown by its label.
   */
  public static String write(Writing writing) {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    StringWriter text = new StringWriter();
    try (JsonGenerator json = STRICT.createGenerator(text)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(separators)
              .withObjectIndenter(indenter)
              .withArrayIndenter(indenter));
      writing.write(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Holes.replace(
        text.append('\n').toString(),
        hole -> new String(JsonStringEncoder.getInstance().quoteAsString(hole.toString())));
  }
}
