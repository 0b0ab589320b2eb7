package io.github.aztopo.text;

import static io.github.aztopo.model.ResourceType.VM;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.Ref;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;

class HolesTest {
  private static final String PET = Hole.ofValue("random_pet.suffix.id").marker();
  private static final String KEYED = Hole.ofValue("random_id.x[\"A/b é\"].hex").marker();

  @Test
  void aHoleIsShownInBracesAndLiteralBracesAreNoHole() {
    assertThat(Holes.display("rg-" + PET)).isEqualTo("rg-{random_pet.suffix.id}");
    assertThat(Holes.in("rg-{random_pet.suffix.id}")).isFalse();
    assertThat(Holes.in(PET.substring(0, 5))).isFalse();
  }

  @Test
  void aHoleSurvivesCaseAndIds() {
    assertThat(KEYED.toUpperCase(Locale.ROOT)).isEqualTo(Names.fold(KEYED)).isEqualTo(KEYED);
    Ref<?> vm = Ref.of(VM, "RG-" + KEYED, PET).withSubscription(PET);
    assertThat(Ref.parse(VM, vm.text())).isEqualTo(vm);
  }

  @Test
  void aHoleTellsWhatWouldFillIt() {
    assertThat(Holes.advice(PET + KEYED + PET))
        .isEqualTo(
            " Give --value random_pet.suffix.id=VALUE"
                + " and --value 'random_id.x[\"A/b é\"].hex=VALUE'.");
    Hole hash = Hole.ofCall("md5", List.of("a-" + PET));
    assertThat(hash).hasToString("{md5(a-random_pet.suffix.id)}");
    assertThat(hash.options()).isEqualTo(Holes.options(PET));
  }

  @Test
  void derivedHolesStayShortAndDistinct() {
    String text = PET;
    for (int i = 0; i < 100; i++) {
      String next = Hole.ofCall("f", List.of(text, text)).marker();
      assertThat(next).isNotEqualTo(text).hasSizeLessThan(300);
      text = next;
    }
  }

  @Test
  void theKnownPartDecidesWhereItCan() {
    assertThat(Holes.equal("a" + PET, "a" + PET)).contains(true);
    assertThat(Holes.equal(PET, KEYED)).isEmpty();
    assertThat(Holes.equal(PET + "1", PET + "11")).contains(false);
    assertThat(Holes.equal("web-" + PET, "db-" + KEYED)).contains(false);
    assertThat(Holes.startsWith("web-" + PET, "web")).contains(true);
    assertThat(Holes.startsWith("web-" + PET, "db")).contains(false);
    assertThat(Holes.startsWith("web-" + PET, "web-a")).isEmpty();
    assertThat(Glob.of("WEB-*").test("web-" + PET)).contains(true);
    assertThat(Glob.of("db-*").test("web-" + PET)).contains(false);
    assertThat(Glob.of("*-1").test("web-" + PET)).isEmpty();
  }

  @Test
  void noFillingContradictsAnAnswer() {
    assertSound(Holes::equal, String::equals);
    assertSound(Holes::startsWith, String::startsWith);
    assertSound(Holes::endsWith, String::endsWith);
    assertSound(Holes::contains, String::contains);
  }

  private static void assertSound(
      BiFunction<String, String, Optional<Boolean>> withHoles, BiPredicate<String, String> filled) {
    Random random = new Random(1);
    for (int i = 0; i < 3_000; i++) {
      String left = text(random, "a", "b", PET, KEYED);
      String right = text(random, "a", "b", PET, KEYED);
      String pet = text(random, "a", "b");
      String keyed = text(random, "a", "b");
      boolean truth =
          filled.test(
              left.replace(PET, pet).replace(KEYED, keyed),
              right.replace(PET, pet).replace(KEYED, keyed));
      assertThat(withHoles.apply(left, right)).isNotEqualTo(Optional.of(!truth));
    }
  }

  private static String text(Random random, String... pieces) {
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(4), 0, pieces.length).forEach(i -> text.append(pieces[i]));
    return text.toString();
  }
}
