package io.github.aztopo.rules;

import com.fasterxml.jackson.annotation.JsonValue;

/** How much a finding matters, the gravest first. */
public enum Severity {
  /** It fails a check. From Azure's rules it means that Azure refuses the configuration. */
  ERROR("error"),
  /** It deserves a look, and fails a check only when asked to. */
  WARNING("warning");

  private final String word;

  Severity(String word) {
    this.word = word;
  }

  /** Whether it is that severity or a graver one. */
  public boolean isAtLeast(Severity threshold) {
    return compareTo(threshold) <= 0;
  }

  /** {@code error} or {@code warning}. */
  @JsonValue
  @Override
  public String toString() {
    return word;
  }
}
