/**
 * What Azure Resource Manager calls each type and attribute. Exports, templates and azapi's bodies
 * are all read through these tables. It is not API.
 */
@NullMarked
package io.github.aztopo.arm;

import org.jspecify.annotations.NullMarked;
