package io.github.aztopo.terraform.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.terraform.directory.Token.Kind;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the blocks and arguments of a .tf file. Expressions stay text, for Terraform to judge. */
final class NativeSyntax {
  private final String text;
  private final Source source;
  private final List<Token> tokens;
  private int next;
  private int line = 1;
  private int counted;

  private NativeSyntax(Source source, String text) {
    this.text = text;
    this.source = source;
    this.tokens = HclLexer.code(text, source.at(1));
  }

  static Block parse(Source source) {
    try {
      String text = source.bytes().asCharSource(UTF_8).read();
      return new NativeSyntax(source, text).body("", List.of(), source.at(1));
    } catch (IOException e) {
      throw source.unreadable(e);
    }
  }

  private Block body(String type, List<String> labels, Origin place) {
    Map<String, Expression> attributes = new LinkedHashMap<>();
    ImmutableList.Builder<Block> blocks = ImmutableList.builder();
    while (next < tokens.size() && peek().kind() != Kind.CLOSE) {
      if (peek().kind() == Kind.NEWLINE) {
        next++;
        continue;
      }
      Origin start = here();
      require(peek().isName());
      String name = tokens.get(next++).text();
      if (!peek().is("=")) {
        blocks.add(block(name, start));
      } else if (attributes.put(name, expression()) != null) {
        throw new InputException("The argument " + name + " is set twice. Remove one.").at(start);
      }
    }
    return new Block(
        type, ImmutableList.copyOf(labels), ImmutableMap.copyOf(attributes), blocks.build(), place);
  }

  private Block block(String type, Origin place) {
    List<String> labels = new ArrayList<>();
    while (!peek().is("{")) {
      if (peek().isName()) {
        labels.add(tokens.get(next++).text());
      } else {
        require(
            peek().is("\"")
                && tokens.get(next + 1).kind() == Kind.TEXT
                && tokens.get(next + 2).is("\""));
        labels.add(tokens.get(next + 1).text());
        next += 3;
      }
    }
    next++;
    Block block = body(type, labels, place);
    next++;
    return block;
  }

  /** An expression ends with its line, or with its block, unless a bracket is open. */
  private Expression expression() {
    int first = ++next;
    Origin place = here();
    int depth = 0;
    while (depth > 0 || (peek().kind() != Kind.NEWLINE && peek().kind() != Kind.CLOSE)) {
      depth += tokens.get(next++).nesting();
    }
    require(next > first);
    return new Expression(
        text.substring(tokens.get(first).start(), tokens.get(next - 1).end()), place);
  }

  private Token peek() {
    return next < tokens.size() ? tokens.get(next) : Token.NONE;
  }

  private Origin here() {
    int offset = next < tokens.size() ? peek().start() : text.length();
    line += CharMatcher.is('\n').countIn(text.substring(counted, offset));
    counted = offset;
    return source.at(line);
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new InputException(
              "This is neither an argument nor a block. Run terraform validate for the details.")
          .at(here());
    }
  }
}
