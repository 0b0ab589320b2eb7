package io.github.aztopo.terraform.directory;

import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Path;

/** A directory of Terraform files, with azurerm locked but not installed. */
final class Project {
  final TerraformWorkspace files;

  Project(Path directory) throws IOException {
    files = new TerraformWorkspace(directory);
    lock("4.74.0");
  }

  /** A public IP with these arguments beside the usual ones. */
  static String publicIp(String label, String arguments) {
    return "resource \"azurerm_public_ip\" \""
        + label
        + "\" {\n"
        + arguments
        + "\n  resource_group_name = \"rg\"\n  location = \"eastus\"\n  allocation_method = \"Static\"\n}\n";
  }

  void lock(String version) throws IOException {
    files.write(
        ".terraform.lock.hcl",
        "provider \"registry.terraform.io/hashicorp/azurerm\" {\n  version = \""
            + version
            + "\"\n}\n");
  }

  TerraformDirectory with(String main) throws IOException {
    files.write("main.tf", main);
    return directory();
  }

  TerraformDirectory directory() {
    return TerraformDirectory.at(files.directory());
  }
}
