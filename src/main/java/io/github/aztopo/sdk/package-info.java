/** Topologies from the Azure SDK for Java, and changes applied through it. The SDK is optional. */
@NullMarked
package io.github.aztopo.sdk;

import org.jspecify.annotations.NullMarked;
