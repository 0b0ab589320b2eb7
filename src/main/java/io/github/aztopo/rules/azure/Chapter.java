package io.github.aztopo.rules.azure;

import io.github.aztopo.rules.Severity;
import java.util.ArrayList;
import java.util.List;

/**
 * The rules of one subject. They are judged in one pass, so that a cause that one of them has
 * reported need not trouble the next. Rules are fields and not lambdas, because the command line
 * loads all of them on every run.
 */
abstract class Chapter {
  private final String title;
  private final String source;
  private final List<AzureRule> rules = new ArrayList<>();

  /** The source is the page that its rules rest on, unless they name another. */
  Chapter(String title, String source) {
    this.title = title;
    this.source = source;
  }

  abstract void inspect(Inspection inspection);

  final String title() {
    return title;
  }

  final List<AzureRule> rules() {
    return rules;
  }

  final AzureRule error(String id, Scope scope, String sentence, String fix) {
    return error(id, source, scope, sentence, fix);
  }

  final AzureRule error(String id, String page, Scope scope, String sentence, String fix) {
    return declare(new AzureRule(this, id, Severity.ERROR, page, scope, sentence, fix));
  }

  final AzureRule warning(String id, Scope scope, String sentence, String fix) {
    return warning(id, source, scope, sentence, fix);
  }

  final AzureRule warning(String id, String page, Scope scope, String sentence, String fix) {
    return declare(new AzureRule(this, id, Severity.WARNING, page, scope, sentence, fix));
  }

  private AzureRule declare(AzureRule rule) {
    rules.add(rule);
    return rule;
  }
}
