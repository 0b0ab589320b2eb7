package io.github.aztopo.terraform.directory;

import com.google.common.base.CharMatcher;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.terraform.directory.Token.Kind;
import io.github.aztopo.value.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits HCL into tokens, exactly enough to tell where each expression ends and what it refers to.
 * Its errors never quote the text, which may hold secrets.
 */
final class HclLexer {
  private static final CharMatcher LINE_BREAK = CharMatcher.anyOf("\r\n");

  private final String text;
  private final Origin place;
  private final List<Token> tokens = new ArrayList<>();
  private int position;
  private int depth;

  private HclLexer(String text, Origin place) {
    this.text = text;
    this.place = place;
  }

  /** The tokens of a file or an expression that starts at that place. Brackets are balanced. */
  static List<Token> code(String text, Origin place) {
    HclLexer lexer = new HclLexer(text, place);
    while (lexer.position < text.length()) {
      lexer.next();
    }
    return lexer.tokens;
  }

  /** The tokens of a template without quotes, as the strings of a .tf.json file are. */
  static List<Token> template(String text, Origin place) {
    HclLexer lexer = new HclLexer(text, place);
    while (lexer.position < text.length()) {
      lexer.templatePart("");
    }
    return lexer.tokens;
  }

  private void next() {
    char c = text.charAt(position);
    int closer = "([{".indexOf(c);
    if (c == '\n') {
      emit(Kind.NEWLINE, position + 1);
    } else if (c == '\r' && !at("\r\n")) {
      throw problem(
          position,
          "A line ends in a carriage return alone. Save the file with LF or CRLF line endings.");
    } else if (c == ' ' || c == '\t' || c == '\r' || c == '\uFEFF') {
      position++;
    } else if (c == '#' || at("//")) {
      int end = LINE_BREAK.indexIn(text, position);
      position = end < 0 ? text.length() : end;
    } else if (at("/*")) {
      int end = text.indexOf("*/", position + 2);
      if (end < 0) {
        throw problem(position, "This comment is never closed.");
      }
      position = end + 2;
    } else if (c == '"') {
      quoted();
    } else if (at("<<")) {
      heredoc();
    } else if (closer >= 0) {
      bracket(1, ")]}".charAt(closer));
    } else if (")]}".indexOf(c) >= 0) {
      throw problem(
          position, "This " + c + " closes nothing. Look for a missing bracket before it.");
    } else if (c == '_' || Character.isUnicodeIdentifierStart(text.codePointAt(position))) {
      emit(Kind.NAME, nameEnd(position));
    } else {
      emit(Kind.OTHER, position + (at("::") || at("==") ? 2 : 1));
    }
  }

  private void bracket(int width, char closer) {
    int start = position;
    if (++depth > Json.MAX_DEPTH) {
      throw problem(start, "Brackets nest deeper than " + Json.MAX_DEPTH + " levels.");
    }
    emit(Kind.OPEN, position + width);
    while (position < text.length() && text.charAt(position) != closer) {
      next();
    }
    if (position == text.length()) {
      throw problem(start, "A bracket opened here is never closed. Add the " + closer + ".");
    }
    emit(Kind.CLOSE, position + 1);
    depth--;
  }

  private void quoted() {
    int start = position;
    emit(Kind.OPEN, position + 1);
    while (!at("\"")) {
      if (position == text.length() || at("\n")) {
        throw problem(start, "A string opened here is not closed on its line. Add the quote.");
      }
      templatePart("\"\n");
    }
    emit(Kind.CLOSE, position + 1);
  }

  private void heredoc() {
    int start = position;
    int markerStart = position + (at("<<-") ? 3 : 2);
    String marker = text.substring(markerStart, nameEnd(markerStart));
    if (marker.isEmpty() || !text.substring(markerStart, lineEnd()).strip().equals(marker)) {
      throw problem(start, "This is no valid heredoc. If it marks a merge conflict, resolve that.");
    }
    emit(Kind.OPEN, lineEnd());
    while (position < text.length()) {
      position++;
      if (text.substring(position, lineEnd()).strip().equals(marker)) {
        emit(Kind.CLOSE, lineEnd());
        return;
      }
      while (position < text.length() && !at("\n")) {
        templatePart("\n");
      }
    }
    throw problem(start, "The heredoc that starts here never ends. Add its closing marker.");
  }

  /** Takes one interpolation, or the text up to the next or to one of the stops. */
  private void templatePart(String stops) {
    if (at("${") || at("%{")) {
      bracket(2, '}');
      return;
    }
    int start = position;
    while (position < text.length()
        && stops.indexOf(text.charAt(position)) < 0
        && !at("${")
        && !at("%{")) {
      boolean escape = at("\\") && stops.contains("\"");
      position = Math.min(text.length(), position + (at("$${") || at("%%{") ? 3 : escape ? 2 : 1));
    }
    int end = position;
    position = start;
    emit(Kind.TEXT, end);
  }

  private int nameEnd(int start) {
    int end = start;
    while (end < text.length() && Token.isNamePart(text.codePointAt(end))) {
      end = text.offsetByCodePoints(end, 1);
    }
    return end;
  }

  private int lineEnd() {
    int end = text.indexOf('\n', position);
    return end < 0 ? text.length() : end;
  }

  private boolean at(String expected) {
    return text.startsWith(expected, position);
  }

  private void emit(Kind kind, int end) {
    Token token = new Token(kind, position, end, text.substring(position, end));
    // Decoding leaves this for each bad byte. Terraform overlooks those in comments alone.
    if (token.text().indexOf('\uFFFD') >= 0) {
      throw problem(position, "This is not UTF-8 text. Save the file as UTF-8.");
    }
    tokens.add(token);
    position = end;
  }

  private InputException problem(int offset, String message) {
    int line = place.line().orElse(1) + CharMatcher.is('\n').countIn(text.substring(0, offset));
    return new InputException(message).at(Origin.ofLine(place.file().orElseThrow(), line));
  }
}
