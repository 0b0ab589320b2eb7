package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;
import static io.github.aztopo.hcl.functions.StringFunctions.plain;
import static io.github.aztopo.hcl.value.Type.ANY;
import static io.github.aztopo.hcl.value.Type.STRING;
import static io.github.aztopo.hcl.value.Type.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.net.PercentEscaper;
import com.google.common.primitives.Bytes;
import io.github.aztopo.hcl.functions.BuiltIn.Accepts;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Value;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Encodings and hashes. */
final class EncodingFunctions {
  private EncodingFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "jsonencode" ->
          BuiltIn.of(STRING, EncodingFunctions::jsonencode, ANY)
              .accepting(Accepts.NULL, Accepts.HOLES);
      case "jsondecode" ->
          BuiltIn.of(UNKNOWN, a -> JsonCodec.decode(a.string(0), a.limits()), STRING);
      case "yamlencode" -> BuiltIn.of(STRING, YamlEncoder::call, ANY).accepting(Accepts.NULL);
      case "yamldecode" -> BuiltIn.of(UNKNOWN, YamlDecoder::call, STRING);
      case "csvdecode" -> BuiltIn.of(UNKNOWN, CsvDecoder::call, STRING);
      case "urlencode" -> plain(text -> new PercentEscaper("-_.~", true).escape(wellFormed(text)));
      case "base64decode" -> plain(text -> decode(fromBase64(text), UTF_8));
      case "base64encode", "md5", "sha1", "sha256", "sha512", "base64sha256", "base64sha512" ->
          plain(text -> digest(name, text.getBytes(UTF_8)));
      case "textencodebase64" -> BuiltIn.of(STRING, EncodingFunctions::encodeText, STRING, STRING);
      case "textdecodebase64" ->
          BuiltIn.of(
              STRING,
              a -> a.produce(decode(fromBase64(a.string(0)), charset(a.string(1)))),
              STRING,
              STRING);
      case "uuidv5" -> BuiltIn.of(STRING, EncodingFunctions::uuidv5, STRING, STRING);
      default -> null;
    };
  }

  /** What the function of that name, such as {@code base64sha256}, makes of bytes. */
  static String digest(String function, byte[] bytes) {
    byte[] hashed =
        switch (function) {
          case "md5" -> hash("MD5", bytes);
          case "sha1" -> hash("SHA-1", bytes);
          case "sha256", "base64sha256" -> hash("SHA-256", bytes);
          case "sha512", "base64sha512" -> hash("SHA-512", bytes);
          default -> bytes;
        };
    return function.startsWith("base64")
        ? Base64.getEncoder().encodeToString(hashed)
        : HexFormat.of().formatHex(hashed);
  }

  static String decode(byte[] bytes, Charset charset) {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new EvaluationException("The content is not valid " + charset + ".");
    }
  }

  /** An escape in JSON can leave half a surrogate pair, which no encoding can hold. */
  private static String wellFormed(String text) {
    return new String(text.getBytes(UTF_8), UTF_8);
  }

  /** Holes are taken to need no escape, so that a body of JSON text keeps its names and IDs. */
  private static Value jsonencode(Arguments a) {
    return Text.of(JsonCodec.encode(a.get(0), a.limits()));
  }

  private static byte[] hash(String algorithm, byte[] bytes) {
    try {
      return MessageDigest.getInstance(algorithm).digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static byte[] fromBase64(String text) {
    String joined = CharMatcher.anyOf("\r\n").removeFrom(text);
    try {
      require(joined.length() % 4 == 0, "The text is not valid Base64.");
      return Base64.getDecoder().decode(joined);
    } catch (IllegalArgumentException e) {
      throw new EvaluationException("The text is not valid Base64.");
    }
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new EvaluationException("There is no such encoding.");
    }
  }

  private static Value encodeText(Arguments a) {
    Charset charset = charset(a.string(1));
    require(
        charset.canEncode() && charset.newEncoder().canEncode(a.string(0)),
        "The text has a character that the encoding lacks.");
    return a.produce(Base64.getEncoder().encodeToString(a.string(0).getBytes(charset)));
  }

  private static Value uuidv5(Arguments a) {
    int standard = List.of("dns", "url", "oid", "", "x500").indexOf(a.string(0));
    String namespace =
        standard >= 0 && !a.string(0).isEmpty()
            ? "6ba7b81" + standard + "9dad11d180b400c04fd430c8"
            : a.string(0).replaceAll("^urn:uuid:|[-{}]", "");
    require(
        namespace.matches("\\p{XDigit}{32}"), "The namespace is dns, url, oid, x500 or a UUID.");
    byte[] hash =
        hash(
            "SHA-1", Bytes.concat(HexFormat.of().parseHex(namespace), a.string(1).getBytes(UTF_8)));
    hash[6] = (byte) ((hash[6] & 0x0f) | 0x50);
    hash[8] = (byte) ((hash[8] & 0x3f) | 0x80);
    ByteBuffer bytes = ByteBuffer.wrap(hash);
    return Text.of(new UUID(bytes.getLong(), bytes.getLong()).toString());
  }
}
