package io.github.aztopo.arm.template;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Source;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Hashes, JSON, Base64 and URIs. */
final class EncodingFunctions {
  private static final String DATA_URI = "data:text/plain;charset=utf-8;base64,";
  private static final Escaper URI_COMPONENT = new PercentEscaper("-_.~", false);

  private EncodingFunctions() {}

  static @Nullable Value apply(Call call) {
    return switch (call.function()) {
      case "uniquestring" -> hash(call, Hashes::uniqueString);
      case "guid" -> hash(call, Hashes::guid);
      case "json" -> json(call, call.text(0));
      case "base64" -> convert(call, EncodingFunctions::base64);
      case "base64tostring" -> convert(call, EncodingFunctions::fromBase64);
      case "base64tojson" ->
          json(call, call.place().knownText(convert(call, EncodingFunctions::fromBase64)));
      case "datauri" -> convert(call, text -> DATA_URI + base64(text));
      case "datauritostring" -> convert(call, EncodingFunctions::fromDataUri);
      case "uricomponent" -> convert(call, URI_COMPONENT::escape);
      case "uricomponenttostring" -> convert(call, EncodingFunctions::fromUriComponent);
      case "uri" -> call.place().made(resolve(call));
      default -> null;
    };
  }

  private static Value hash(Call call, UnaryOperator<String> hash) {
    call.argument(0);
    return call.hasHoles()
        ? call.asHole()
        : new Text(
            hash.apply(call.place().text(TextFunctions.join(call.from(0), "-", call.place()))));
  }

  private static Value convert(Call call, UnaryOperator<String> conversion) {
    try {
      return call.hasHoles() ? call.asHole() : call.place().made(conversion.apply(call.text(0)));
    } catch (IllegalArgumentException e) {
      throw call.error("is given text that is not in its encoding");
    }
  }

  private static Value json(Call call, String text) {
    call.place().limits().elements(text.length() / 2);
    try {
      return JsonValues.literal(TemplateJson.read(Source.of("", text)));
    } catch (InputException e) {
      throw Holes.in(text)
          ? UnknownException.dependingOn(text)
          : call.error("is given text that is not JSON");
    }
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  private static String fromBase64(String text) {
    return new String(Base64.getDecoder().decode(CharMatcher.whitespace().removeFrom(text)), UTF_8);
  }

  private static String fromUriComponent(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  private static String fromDataUri(String uri) {
    int comma = uri.indexOf(',');
    checkArgument(uri.startsWith("data:") && comma > 0);
    String data = uri.substring(comma + 1);
    return uri.substring(0, comma).endsWith(";base64") ? fromBase64(data) : fromUriComponent(data);
  }

  private static String resolve(Call call) {
    try {
      URI base = new URI(call.text(0).replace(" ", "%20"));
      if (base.getRawAuthority() != null) {
        // Java would join a host without a path straight to the relative part.
        URI folder = base.getRawPath().isEmpty() ? base.resolve("/") : base;
        return call.text(1).isEmpty()
            ? folder.toString()
            : folder.resolve(new URI(call.text(1).replace(" ", "%20"))).toString();
      }
    } catch (URISyntaxException e) {
      throw call.notEvaluated(); // .NET escapes characters that Java refuses.
    }
    if (call.hasHoles()) {
      return call.place().text(call.asHole());
    }
    throw call.error("needs an absolute URI as its base");
  }
}
