package io.github.aztopo.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.util.Arrays;
import java.util.Optional;

/**
 * The Azure regions that were open or announced in 2026. Azure keeps adding more, so a name that is
 * not listed is not thereby wrong.
 */
public final class RegionNames {
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final ImmutableSet<String> LISTED =
      ImmutableSet.copyOf(
          Splitter.on(CharMatcher.whitespace())
              .omitEmptyStrings()
              .split(
                  """
                  australiacentral australiacentral2 australiaeast australiasoutheast austriaeast
                  belgiumcentral brazilsouth brazilsoutheast canadacentral canadaeast centralindia
                  centralus centraluseuap chilecentral chinaeast chinaeast2 chinaeast3 chinanorth
                  chinanorth2 chinanorth3 denmarkeast eastasia eastus eastus2 eastus2euap eastus3
                  finlandcentral francecentral francesouth germanynorth germanywestcentral
                  greececentral indiasouthcentral indonesiacentral israelcentral italynorth japaneast
                  japanwest jioindiacentral jioindiawest koreacentral koreasouth malaysiawest
                  mexicocentral newzealandnorth northcentralus northeurope norwayeast norwaywest
                  polandcentral qatarcentral southafricanorth southafricawest southcentralus
                  southeastasia southindia spaincentral swedencentral swedensouth switzerlandnorth
                  switzerlandwest taiwannorth uaecentral uaenorth uksouth ukwest usdodcentral
                  usdodeast usgovarizona usgovtexas usgovvirginia westcentralus westeurope westindia
                  westus westus2 westus3
                  """));

  private RegionNames() {}

  /** Whether this short name, in lower case, is on the list. */
  public static boolean isListed(String name) {
    return LISTED.contains(name);
  }

  /**
   * The listed region of which this name is a slip: one character off, or the same ones in another
   * order. Another number is no slip, since that is how Azure names a second region nearby.
   */
  public static Optional<String> meantBy(String name) {
    String letters = DIGIT.trimTrailingFrom(name);
    if (LISTED.contains(name) || LISTED.contains(letters)) {
      return Optional.empty();
    }
    return LISTED.stream()
        .filter(listed -> Math.abs(listed.length() - name.length()) <= 1)
        .filter(listed -> Names.editDistance(name, listed) == 1 || isAnagram(name, listed))
        .findFirst();
  }

  private static boolean isAnagram(String one, String other) {
    return Arrays.equals(one.chars().sorted().toArray(), other.chars().sorted().toArray());
  }
}
