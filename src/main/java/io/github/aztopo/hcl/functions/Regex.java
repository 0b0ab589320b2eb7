package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.value.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A regular expression in Terraform's dialect, RE2, which matches in linear time. */
final class Regex {
  private static final int MOST_REPEATS = 1000;
  private static final int LONGEST = 4000;

  private final Pattern pattern;
  private final Limits limits;

  Regex(String source, Limits limits) {
    this.limits = limits;
    limits.step(checkSize(source));
    try {
      this.pattern = Pattern.compile(source);
    } catch (PatternSyntaxException e) {
      throw new EvaluationException("The pattern is invalid: " + e.getDescription() + ".");
    }
  }

  /** {@code regex} and {@code regexall}. */
  static Value call(Arguments a) {
    Regex regex = new Regex(a.string(0), a.limits());
    Map<String, Integer> named = regex.pattern.namedGroups();
    require(
        named.isEmpty() || named.size() == regex.pattern.groupCount(),
        "The pattern mixes named and unnamed groups.");
    boolean all = a.function().equals("regexall");
    List<Value> results = new ArrayList<>();
    regex.forEachMatch(a.string(1), all, match -> results.add(regex.result(match::group)));
    if (all) {
      return Sequence.list(regex.result(group -> "").type(), results);
    }
    require(!results.isEmpty(), "The pattern does not match.");
    return results.get(0);
  }

  boolean matches(String text) {
    limits.step((long) text.length() * pattern.programSize() / 8);
    return pattern.matches(text);
  }

  Text replace(String text, String template) {
    StringBuilder result = new StringBuilder();
    int[] copied = {0};
    limits.text(text.length());
    forEachMatch(
        text,
        true,
        match -> {
          result.append(text, copied[0], match.start());
          expand(template, match, result);
          copied[0] = match.end();
        });
    limits.text(result.length());
    return Text.of(result.append(text, copied[0], text.length()).toString());
  }

  /** An empty match directly after another match does not count. */
  private void forEachMatch(String text, boolean all, Consumer<Matcher> action) {
    Matcher match = pattern.matcher(text);
    int previousEnd = -1;
    for (int from = 0; from <= text.length(); ) {
      limits.step((long) (text.length() - from) * pattern.programSize() / 64 + 1);
      if (!match.find(from)) {
        return;
      }
      boolean empty = match.start() == match.end();
      if (!empty || match.start() != previousEnd) {
        limits.elements(1L + match.groupCount());
        action.accept(match);
      }
      previousEnd = match.end();
      boolean atEnd = previousEnd == text.length();
      if (!all || (empty && atEnd)) {
        return;
      }
      from = empty ? text.offsetByCodePoints(previousEnd, 1) : previousEnd;
    }
  }

  private Value result(IntFunction<@Nullable String> groups) {
    List<Value> captured = new ArrayList<>();
    for (int i = 0; i <= pattern.groupCount(); i++) {
      String group = groups.apply(i);
      limits.text(group == null ? 0 : group.length());
      captured.add(group == null ? new Null(Type.STRING) : Text.of(group));
    }
    if (!pattern.namedGroups().isEmpty()) {
      return Dictionary.object(Maps.transformValues(pattern.namedGroups(), captured::get));
    }
    return captured.size() == 1
        ? captured.get(0)
        : Sequence.tuple(captured.subList(1, captured.size()));
  }

  /** {@code $1} and <code>${name}</code> stand for groups, and a missing group for nothing. */
  private void expand(String template, Matcher match, StringBuilder result) {
    limits.text(template.length());
    for (int i = 0; i < template.length(); ) {
      char c = template.charAt(i++);
      boolean braced = template.startsWith("{", i);
      int start = braced ? i + 1 : i;
      int end = start;
      while (c == '$'
          && end < template.length()
          && (Character.isLetterOrDigit(template.charAt(end)) || template.charAt(end) == '_')) {
        end++;
      }
      if (end == start || (braced && !template.startsWith("}", end))) {
        result.append(c);
        i += c == '$' && template.startsWith("$", i) ? 1 : 0;
        continue;
      }
      String name = template.substring(start, end);
      Integer number = name.length() > 1 && name.startsWith("0") ? null : Ints.tryParse(name);
      Integer group = number != null ? number : pattern.namedGroups().get(name);
      String text =
          group != null && group <= match.groupCount()
              ? Strings.nullToEmpty(match.group(group))
              : "";
      limits.text(text.length());
      result.append(text);
      i = braced ? end + 1 : end;
    }
  }

  /**
   * Gives a bound on the compiled size. Like Terraform, it refuses counts within counts whose
   * product is over a thousand, which RE2/J would expand until memory ran out.
   */
  private static long checkSize(String source) {
    require(source.length() <= LONGEST, "The pattern is longer than " + LONGEST + " characters.");
    Deque<Long> enclosing = new ArrayDeque<>();
    long most = 1;
    long last = 1;
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      int close = c == '{' ? source.indexOf('}', i) : -1;
      if (c == '(') {
        enclosing.push(most);
        Limits.checkNesting(enclosing.size());
        most = 1;
      } else if (c == ')' && !enclosing.isEmpty()) {
        last = most;
        most = Math.max(most, enclosing.pop());
      } else if (close > 0 && source.substring(i + 1, close).matches("\\d{1,9}(,\\d{0,9})?")) {
        List<String> counts =
            Splitter.on(',').omitEmptyStrings().splitToList(source.substring(i + 1, close));
        last *= Math.max(1, Integer.parseInt(Iterables.getLast(counts)));
        require(last <= MOST_REPEATS, "The pattern repeats a part more than 1000 times.");
        most = Math.max(most, last);
        i = close;
      } else {
        int classEnd = c == '[' ? endOfClass(source, i) : i;
        i = c == '\\' ? i + 1 : classEnd;
        last = 1;
      }
    }
    return most * source.length();
  }

  private static int endOfClass(String source, int start) {
    int i = source.startsWith("^", start + 1) ? start + 2 : start + 1;
    for (int first = i; i < source.length() && (i == first || source.charAt(i) != ']'); i++) {
      int named = source.startsWith("[:", i) ? source.indexOf(":]", i + 2) : -1;
      i = named > 0 ? named + 1 : source.charAt(i) == '\\' ? i + 1 : i;
    }
    return i;
  }
}
