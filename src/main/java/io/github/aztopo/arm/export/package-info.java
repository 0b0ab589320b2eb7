/**
 * Reads what Azure Resource Manager, Resource Graph and the {@code az} command print. Applications
 * call {@code Topologies.read} instead.
 */
@NullMarked
package io.github.aztopo.arm.export;

import org.jspecify.annotations.NullMarked;
