package io.github.aztopo.terraform.generate;

import io.github.aztopo.terraform.syntax.TerraformAddress;

/** A {@code moved} block. */
public record Move(TerraformAddress from, TerraformAddress to) {
  public void write(HclWriter hcl) {
    hcl.gap().open("moved {");
    hcl.attribute("from", from.toString()).attribute("to", to.toString()).close("}");
  }
}
