package io.github.aztopo.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.immutables.value.Value;

/**
 * {@link ValueStyle} for a resource. Immutables implements the package-private {@code
 * storedPort()}; the public {@code port()} reads that through its {@link Attribute}, which notices
 * an unknown.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.SOURCE)
@Value.Style(
    get = "stored*",
    from = "",
    deferCollectionAllocation = true,
    isSetOnBuilder = true,
    defaults = @Value.Immutable(copy = false),
    visibility = Value.Style.ImplementationVisibility.PACKAGE,
    builderVisibility = Value.Style.BuilderVisibility.PACKAGE,
    overshadowImplementation = true,
    allowedClasspathAnnotations = {CanIgnoreReturnValue.class, SuppressWarnings.class},
    depluralize = true,
    depluralizeDictionary = {"prefix:prefixes", "address:addresses"},
    throwForInvalidImmutableState = InputException.class)
@interface ResourceStyle {}
