/**
 * Evaluates ARM templates, and Bicep through its compiler, into the requests that a deployment
 * would send. Start at {@link io.github.aztopo.arm.template.Templates}. It is not API.
 */
@NullMarked
package io.github.aztopo.arm.template;

import org.jspecify.annotations.NullMarked;
