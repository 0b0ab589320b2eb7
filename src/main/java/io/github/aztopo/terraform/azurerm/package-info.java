/**
 * What the azurerm provider calls each type and attribute. The readers of states, plans and
 * directories, and the Terraform writer, all work from these tables. It is not API.
 */
@NullMarked
package io.github.aztopo.terraform.azurerm;

import org.jspecify.annotations.NullMarked;
