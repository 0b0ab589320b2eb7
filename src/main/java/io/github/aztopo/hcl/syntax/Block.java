package io.github.aztopo.hcl.syntax;

import com.google.common.collect.ImmutableList;

/**
 * <code>type "label" { body }</code>.
 *
 * @param source the text from the type to the closing brace; empty in JSON syntax
 */
public record Block(
    String type, ImmutableList<String> labels, Body body, Place place, CharSequence source) {}
