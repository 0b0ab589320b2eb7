package io.github.aztopo.arm.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;

/**
 * The hashes behind {@code uniqueString} and {@code guid}, which must match Azure's bit for bit.
 */
final class Hashes {
  private static final int C1 = 0x239b961b;
  private static final int C2 = 0xab0e9789;
  private static final UUID GUID_NAMESPACE =
      UUID.fromString("11fb06fb-712d-4ddd-98c7-e71bbd588830");

  private Hashes() {}

  /** A 64-bit variant of MurmurHash3, made of two 32-bit halves, in base 32. */
  static String uniqueString(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    int blocks = bytes.length / Long.BYTES;
    ByteBuffer words =
        ByteBuffer.wrap(Arrays.copyOf(bytes, (blocks + 1) * Long.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN);
    int low = 0;
    int high = 0;
    for (int block = 0; block < blocks; block++) {
      low = (Integer.rotateLeft(low ^ mixLow(words.getInt()), 19) + high) * 5 + 0x561ccd1b;
      high = (Integer.rotateLeft(high ^ mixHigh(words.getInt()), 13) + low) * 5 + 0x0bcaa747;
    }
    low ^= mixLow(words.getInt()) ^ bytes.length;
    high ^= mixHigh(words.getInt()) ^ bytes.length;
    low += high;
    high += low;
    low = avalanche(low);
    high = avalanche(high);
    low += high;
    high += low;
    byte[] hash = ByteBuffer.allocate(Long.BYTES).putInt(high).putInt(low).array();
    return BaseEncoding.base32().lowerCase().omitPadding().encode(hash);
  }

  /** A version 5 UUID. */
  @SuppressWarnings("deprecation") // The UUID standard prescribes SHA-1.
  static String guid(String text) {
    byte[] namespace =
        ByteBuffer.allocate(16)
            .putLong(GUID_NAMESPACE.getMostSignificantBits())
            .putLong(GUID_NAMESPACE.getLeastSignificantBits())
            .array();
    ByteBuffer hash =
        ByteBuffer.wrap(
            Hashing.sha1().newHasher().putBytes(namespace).putString(text, UTF_8).hash().asBytes());
    long withVersion = (hash.getLong() & ~0xF000L) | 0x5000L;
    long withVariant = (hash.getLong() & ~(3L << 62)) | (2L << 62);
    return new UUID(withVersion, withVariant).toString();
  }

  private static int mixLow(int word) {
    return Integer.rotateLeft(word * C1, 15) * C2;
  }

  private static int mixHigh(int word) {
    return Integer.rotateLeft(word * C2, 17) * C1;
  }

  private static int avalanche(int hash) {
    int mixed = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    mixed = (mixed ^ (mixed >>> 13)) * 0xc2b2ae35;
    return mixed ^ (mixed >>> 16);
  }
}
