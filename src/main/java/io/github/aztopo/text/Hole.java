package io.github.aztopo.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hashing;
import java.util.List;

/**
 * A piece of text that the input does not tell, such as the random suffix of a name. {@link Holes}
 * works on the text around it.
 *
 * <p>A hole travels inside an ordinary string as its {@link #marker()}: two Unicode noncharacters
 * around private-use characters, one for each byte of its fields. A marker thus holds no letter,
 * digit, space or punctuation, so changing case, trimming and splitting on a separator all leave it
 * whole, and nothing that a user types can be taken for one.
 *
 * @param label what it stands for, such as {@code random_pet.suffix.id}. It is printed, so it must
 *     hold no secret. Two holes are the same text if their labels and options are equal.
 * @param options the command-line options that together would supply it, if any would
 */
public record Hole(String label, ImmutableList<String> options) {
  /** The length past which a label is shortened. */
  public static final int LONGEST_LABEL = 200;

  /** The subscription of a deployment that was given none. */
  public static final Hole SUBSCRIPTION = of("subscription().subscriptionId", "--subscription ID");

  static final char OPEN = '\uFDD0';
  static final char CLOSE = '\uFDD1';

  private static final char BYTE_ZERO = '\uE000';
  private static final char FIELD_SEPARATOR = '\0';
  private static final int DIGEST_LENGTH = 16;

  /** Shortens a long label, so that a hole derived from holes does not grow without bound. */
  public Hole {
    label = label.replace(FIELD_SEPARATOR, ' ');
    if (label.length() > LONGEST_LABEL) {
      String digest = Hashing.sha256().hashString(label, UTF_8).toString();
      label = label.substring(0, LONGEST_LABEL / 2) + "..." + digest.substring(0, DIGEST_LENGTH);
    }
  }

  /** A hole that these options would fill, such as {@code --location REGION}. */
  public static Hole of(String label, String... options) {
    return new Hole(label, ImmutableList.copyOf(options));
  }

  /** The value at a Terraform address, which {@code --value} would supply. */
  public static Hole ofValue(String address) {
    String argument = address + "=VALUE";
    boolean plain = CharMatcher.anyOf("[]\"'$`\\ ").matchesNoneOf(argument);
    return of(
        address, "--value " + (plain ? argument : "'" + argument.replace("'", "'\\''") + "'"));
  }

  /**
   * What a function makes of text with holes, where no part of the result is known: a hash, say.
   * The same call gives the same hole, and whatever would fill the arguments fills it.
   */
  public static Hole ofCall(String function, List<String> arguments) {
    String all = String.join(", ", arguments);
    return new Hole(function + "(" + Holes.replace(all, Hole::label) + ")", Holes.options(all));
  }

  /** This hole as text, to be joined with the known parts of a name. */
  public String marker() {
    StringBuilder fields = new StringBuilder(label);
    options.forEach(option -> fields.append(FIELD_SEPARATOR).append(option));
    StringBuilder marker = new StringBuilder().append(OPEN);
    for (byte next : fields.toString().getBytes(UTF_8)) {
      marker.append((char) (BYTE_ZERO + Byte.toUnsignedInt(next)));
    }
    return marker.append(CLOSE).toString();
  }

  /** As people see it: <code>{random_pet.suffix.id}</code>. */
  @Override
  public String toString() {
    return "{" + label + "}";
  }

  /** Whether a character can be part of a marker. */
  public static boolean isMarkerCharacter(char character) {
    return character == OPEN || character == CLOSE || isPayload(character);
  }

  /** Whether a character can stand between the two ends of a marker. */
  static boolean isPayload(char character) {
    return character >= BYTE_ZERO && character <= BYTE_ZERO + 0xFF;
  }

  /** The hole whose marker lies between these indexes. */
  static Hole decode(String text, int start, int end) {
    byte[] bytes = new byte[end - start - 2];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (text.charAt(start + 1 + i) - BYTE_ZERO);
    }
    List<String> fields = Splitter.on(FIELD_SEPARATOR).splitToList(new String(bytes, UTF_8));
    return new Hole(fields.get(0), ImmutableList.copyOf(fields.subList(1, fields.size())));
  }
}
