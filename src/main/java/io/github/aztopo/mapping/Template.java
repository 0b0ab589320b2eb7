package io.github.aztopo.mapping;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Names;
import java.util.Map;
import java.util.Set;

/** A target in which {@code {name}} stands for a capture. */
final class Template {
  private Template() {}

  static void check(String template, Set<String> captures) {
    if (template.isBlank()) {
      throw new InputException(
          "A target cannot be empty. Write LB, LB/POOL, GROUP/LB/POOL or a pool's full ID.");
    }
    expand(template, Maps.asMap(captures, name -> name));
  }

  static boolean isPlain(String template) {
    return template.indexOf('{') < 0;
  }

  @CanIgnoreReturnValue
  static String expand(String template, Map<String, String> captures) {
    StringBuilder text = new StringBuilder();
    int position = 0;
    for (int open = template.indexOf('{'); open >= 0; open = template.indexOf('{', position)) {
      int close = template.indexOf('}', open);
      if (close < 0) {
        throw new InputException(
            "\"" + template + "\" has a { that is never closed. Write a capture as {name}.");
      }
      String name = template.substring(open + 1, close);
      String value = captures.get(name);
      if (value == null) {
        throw new InputException(
            "\""
                + template
                + "\" uses {"
                + name
                + "}, which the rule does not capture."
                + (captures.isEmpty()
                    ? " Use a pattern or a tag rule."
                    : Names.suggest(name, captures.keySet())));
      }
      text.append(template, position, open).append(value);
      position = close + 1;
    }
    return text.append(template, position, template.length()).toString();
  }
}
