package io.github.aztopo.terraform.generate;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.syntax.AssociationTables;
import io.github.aztopo.terraform.syntax.EndName;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.Hcl;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.text.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds what a person added to a generated associations file, which replacing it would lose. */
final class HandEdits {
  /** The lines of release 0.1.0, less their white space, other than those of moves and imports. */
  private static final ImmutableList<String> FIRST_FORMAT =
      ImmutableList.of(
          "#Generatedbyaztopo\\.|#Changethemappingandgenerateitagain\\.",
          "#.*isleftto.*,whichmanagesit\\.",
          "#Anassociationgoeswhenanendisnolongerinthismap\\.Ifyoudeleteoneof",
          "#theseblocksaltogether,deleteitslineheretoo\\.",
          "#AliteralIDdoesnotfollowitsresource'sremoval\\.",
          "#ThesecreatewhattheliteralIDsname,sotheymustnotdependonthisblock\\.",
          "#Copythesetotherootmodule,theonlyonethatmayimport:|#|#import\\{|#}|#to=.*|#id=.*",
          "locals\\{|\\{|},|\\)|aztopo_ids=merge\\(",
          "aztopo_(pool|nat_rule)_associations=\\{(}|forkey,endsin\\{)",
          "\".*\\|.*\"=\\{|(nic|ip_configuration|pool|nat_rule)=\".*\"",
          "}:key=>endsifcan\\(local.aztopo_declared\\[ends.nic]\\)&&can\\(local.aztopo_declared\\[ends.\\w+]\\)}",
          "\\{forkey,onein.*=>one\\.id},|\\{\".*\\.id},|\".*\"=\"/subscriptions/.*\"",
          "aztopo_declared=\\{forlabelinkeys\\(local.aztopo_ids\\):label=>true}",
          "for_each=local\\.aztopo_\\w+_associations",
          "\\w+_id=local\\.aztopo_ids\\[each\\.value\\.\\w+]",
          "ip_configuration_name=each\\.value\\.ip_configuration",
          "to=\\w+\\.aztopo\\[\".*\"]|id=\"/subscriptions/.*\\|.*\"|import\\{");

  private static final String AWAITED =
      "(module|azurerm_network_interface|azurerm_lb_\\w+)\\.[^,\\]]+";

  private HandEdits() {}

  /**
   * Checks that each line of a file is one that its own tables give.
   *
   * @throws InputException at the first that is not. It is not quoted, as it may hold a secret.
   */
  static void refuseAny(GeneratedFile file, AssociationTables tables, ModulePath module) {
    if (tables.module().isPresent()) {
      tables.entries().stream()
          .filter(HandEdits::strays)
          .findFirst()
          .ifPresent(entry -> refuse(file, entry));
    }
    String expected = AssociationsHcl.write(tables, module);
    if (expected.equals(file.text())) {
      return;
    }
    Set<String> generated = new HashSet<>();
    expected.lines().forEach(line -> generated.add(squeezed(line)));
    Predicate<String> older = tables.module().isPresent() ? line -> false : firstFormat(file);
    List<String> lines = file.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = squeezed(lines.get(i));
      if (!generated.contains(line) && !older.test(line)) {
        throw Destination.edited().at(file.name() + ":" + (i + 1));
      }
    }
  }

  /** Whether it joins other ends than its key names. A key outlasts a generated name's text. */
  private static boolean strays(Entry entry) {
    return !entry.nic().isGenerated()
        && !entry.target().isGenerated()
        && Entry.ofKey(entry.kind(), entry.key())
            .filter(named -> !EndName.isGenerated(named.key()) && !ends(named).equals(ends(entry)))
            .isPresent();
  }

  private static String ends(Entry entry) {
    return Names.fold(entry.nic().path() + "|" + entry.target().path());
  }

  private static void refuse(GeneratedFile file, Entry entry) {
    String key = Hcl.quote(entry.key());
    long before = file.lines().takeWhile(line -> !line.contains(key)).count();
    throw Destination.edited().at(file.name() + ":" + (before + 1));
  }

  private static Predicate<String> firstFormat(GeneratedFile file) {
    boolean waits = file.text().contains("# These create what the literal IDs name");
    String dependsOn = "|depends_on=\\[" + AWAITED + "(," + AWAITED + ")*]";
    return Pattern.compile(String.join("|", FIRST_FORMAT) + (waits ? dependsOn : ""))
        .asMatchPredicate();
  }

  private static String squeezed(String line) {
    return CharMatcher.whitespace().removeFrom(line);
  }
}
