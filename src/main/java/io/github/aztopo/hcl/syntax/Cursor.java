package io.github.aztopo.hcl.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.util.HashMap;
import java.util.Map;

/** A position in source text, with the lexical rules that all of the native syntax shares. */
final class Cursor {
  static final int END = -1;
  private static final int MAX_NODES = 3_000_000;

  private static final char UNDECODABLE = '\ufffd';

  private final String text;
  private final Map<String, String> names = new HashMap<>();
  private boolean wellFormed = true;
  private int position;
  private int line;
  private Place place;
  private int depth;
  private int nodes;

  /** Line breaks end an argument or an object's item, and are space inside other brackets. */
  private boolean lineBreaksAreSpace;

  Cursor(String text, Place start) {
    this.text = text;
    this.place = start;
    this.line = start.line();
  }

  static Cursor of(Source source) {
    byte[] bytes = bytesOf(source);
    Cursor cursor = new Cursor(new String(bytes, UTF_8), new Place(source.name(), 1));
    // Terraform passes over other encodings in comments, so they are refused only where they count.
    cursor.wellFormed = Utf8.isWellFormed(bytes);
    cursor.position = cursor.text.startsWith("\ufeff") ? 1 : 0;
    return cursor;
  }

  static byte[] bytesOf(Source source) {
    try (InputStream stream = source.bytes().openStream()) {
      byte[] bytes = stream.readNBytes(Limits.FILE_BYTES + 1);
      Limits.checkFileSize(bytes.length);
      return bytes;
    } catch (LimitException e) {
      throw e.at(source.name());
    } catch (IOException e) {
      throw source.unreadable(e);
    }
  }

  Place place() {
    if (place.line() != line) {
      place = new Place(place.file(), line);
    }
    return place;
  }

  int position() {
    return position;
  }

  /** A view of the text from {@code start} to here. */
  CharSequence since(int start) {
    return CharBuffer.wrap(text, start, position).slice();
  }

  int peek() {
    return peek(0);
  }

  int peek(int ahead) {
    return position + ahead < text.length() ? text.charAt(position + ahead) : END;
  }

  boolean isAt(String symbol) {
    return text.startsWith(symbol, position);
  }

  /** Takes one character of a string or template. */
  char take() {
    if (isAtUndecodable()) {
      throw notUtf8();
    }
    char c = text.charAt(position++);
    if (c == '\n') {
      line++;
    }
    return c;
  }

  /** Passes characters that are known to hold no line break. */
  void advance(int count) {
    position += count;
  }

  /** What is left of this line, without its line break. */
  String restOfLine() {
    return text.substring(position, endOfLine());
  }

  /** Passes space and comments, and gives the next character. */
  @CanIgnoreReturnValue
  int next() {
    return skip(lineBreaksAreSpace);
  }

  /** Passes space, comments and line breaks, and gives the next character. */
  @CanIgnoreReturnValue
  int nextOnAnyLine() {
    return skip(true);
  }

  /** Takes the symbol if it comes next. */
  boolean accept(String symbol) {
    next();
    if (!isAt(symbol)) {
      return false;
    }
    position += symbol.length();
    return true;
  }

  void expect(String symbol, String purpose) {
    if (!accept(symbol)) {
      throw expected(symbol + " " + purpose);
    }
  }

  boolean isAtKeyword(String keyword) {
    next();
    int end = position + keyword.length();
    return isAt(keyword) && (end == text.length() || !isNamePart(text.codePointAt(end)));
  }

  boolean acceptKeyword(String keyword) {
    return isAtKeyword(keyword) && accept(keyword);
  }

  boolean isAtName() {
    return next() != END && isNameStart(text.codePointAt(position));
  }

  /** Takes a name. Equal names share one string, as a large file repeats a few. */
  String name(String what) {
    if (!isAtName()) {
      throw expected(what);
    }
    int start = position;
    while (position < text.length() && isNamePart(text.codePointAt(position))) {
      position += Character.charCount(text.codePointAt(position));
    }
    String name = text.substring(start, position);
    String earlier = names.putIfAbsent(name, name);
    return earlier == null ? name : earlier;
  }

  /** Sets whether line breaks are space, and gives the setting to restore. */
  @CanIgnoreReturnValue
  boolean treatLineBreaksAsSpace(boolean asSpace) {
    boolean before = lineBreaksAreSpace;
    lineBreaksAreSpace = asSpace;
    return before;
  }

  /** Counts a node one level deeper, and gives the depth to restore with {@link #ascendTo}. */
  @CanIgnoreReturnValue
  int descend() {
    checkSize(depth + 1, ++nodes, place());
    return depth++;
  }

  void ascendTo(int level) {
    depth = level;
  }

  static void checkSize(int depth, int nodes, Place place) {
    try {
      Limits.checkNesting(depth);
    } catch (LimitException e) {
      throw e.at(place);
    }
    if (nodes > MAX_NODES) {
      throw place.error("The file holds more than " + MAX_NODES + " expressions. Split it.");
    }
  }

  /** The error for whatever stands here in place of {@code what}. */
  InputException expected(String what) {
    if (isAtUndecodable() || peek() == 0) {
      return notUtf8();
    }
    String hint =
        switch (peek()) {
          case END -> ", but the text ends here";
          case '\'' -> ". Strings go in double quotes";
          case '\u201c', '\u201d' -> ". Replace the curly quotes with straight ones";
          case '\u00a0' -> ". Replace the no-break space with a plain one";
          case '\r' -> ". Save the file with LF or CRLF line ends";
          default ->
              isAt("<<<<<<<") || isAt("=======") || isAt(">>>>>>>")
                  ? ". Resolve the merge conflict"
                  : "";
        };
    return place().error("Expected " + what + hint + ".");
  }

  private boolean isAtUndecodable() {
    return !wellFormed && peek() == UNDECODABLE;
  }

  private InputException notUtf8() {
    return place().error("This is not UTF-8, which Terraform requires. Save the file as UTF-8.");
  }

  private int skip(boolean lineBreaks) {
    while (true) {
      int c = peek();
      if (c == ' ' || c == '\t' || (c == '\r' && peek(1) == '\n')) {
        position++;
      } else if (c == '\n' && lineBreaks) {
        position++;
        line++;
      } else if (c == '#' || (c == '/' && peek(1) == '/')) {
        skipLineComment();
      } else if (c == '/' && peek(1) == '*') {
        skipBlockComment();
      } else {
        return c;
      }
    }
  }

  private int endOfLine() {
    int end = text.indexOf('\n', position);
    return end < 0 ? text.length() : end;
  }

  /** A file whose lines end in CR alone would otherwise pass for one long comment. */
  private void skipLineComment() {
    for (int end = endOfLine(); position < end; position++) {
      if (text.charAt(position) == '\r' && position + 1 < end && peek(1) != '\r') {
        throw expected("a line break");
      }
    }
  }

  private void skipBlockComment() {
    int end = text.indexOf("*/", position + 2);
    if (end < 0) {
      throw place().error("This comment is never closed. End it with */.");
    }
    for (; position < end + 2; position++) {
      line += text.charAt(position) == '\n' ? 1 : 0;
    }
  }

  static boolean isNameStart(int c) {
    return c == '_' || Character.isUnicodeIdentifierStart(c);
  }

  static boolean isNamePart(int c) {
    return c == '-'
        || (Character.isUnicodeIdentifierPart(c) && !Character.isIdentifierIgnorable(c));
  }
}
