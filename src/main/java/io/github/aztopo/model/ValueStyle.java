package io.github.aztopo.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.immutables.value.Value;

/** Hides the generated classes: callers see only the abstract type and its nested builder. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.SOURCE)
@Value.Style(
    get = "stored*",
    visibility = Value.Style.ImplementationVisibility.PACKAGE,
    builderVisibility = Value.Style.BuilderVisibility.PACKAGE,
    overshadowImplementation = true,
    // Otherwise class files name annotations that a consumer lacks, and its compiler warns.
    allowedClasspathAnnotations = {CanIgnoreReturnValue.class, SuppressWarnings.class},
    depluralize = true,
    depluralizeDictionary = {"prefix:prefixes"},
    throwForInvalidImmutableState = InputException.class)
@interface ValueStyle {}
