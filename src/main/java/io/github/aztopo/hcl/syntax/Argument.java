package io.github.aztopo.hcl.syntax;

/**
 * {@code name = value} in a body.
 *
 * @param source the text of the value as written; empty in JSON syntax
 */
public record Argument(String name, Expression value, Place place, CharSequence source) {}
