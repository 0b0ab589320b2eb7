package io.github.aztopo.mapping;

import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.model.Vm;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Holes;
import io.github.aztopo.traffic.PassedOver;
import java.util.List;
import java.util.function.Predicate;

/** Turns what the input does not tell into errors: a mapping never guesses. */
final class Unknowns {
  static final Ref<Nic> NIC = Ref.unknown(ResourceType.NIC);
  static final String REMEDY =
      "Read an input that tells it: the Terraform directory, or the state after an apply.";

  private Unknowns() {}

  static boolean hasUnknownNics(Vm vm) {
    return !vm.knows("nics") || vm.nics().contains(NIC);
  }

  /** Fails if any of the unplaced could change the answer. */
  static void refuse(List<Unplaced> unplaced, Predicate<Unplaced> matters) {
    List<String> problems =
        unplaced.stream().filter(matters).map(it -> "It could be affected by " + it).toList();
    if (!problems.isEmpty()) {
      throw new InputException(problems);
    }
  }

  /** A module that was not read could declare a subject, or a target's namesake, for any rule. */
  static void refuseMissingModules(Topology topology) {
    List<String> problems =
        topology.skipped().elementSet().stream()
            .filter(PassedOver::isModule)
            .map(
                module ->
                    "The mapping could be affected by "
                        + module
                        + ", which is not installed, or not in this version. Run terraform init or"
                        + " terraform get in the root module's directory.")
            .toList();
    if (!problems.isEmpty()) {
      throw new MappingException(problems);
    }
  }

  /** For a question, such as "web-{x} fits web-a", whose answer depends on the holes in it. */
  static InputException whether(String question) {
    return new InputException("It is not known whether " + question + "." + Holes.advice(question));
  }

  static <T extends Resource> boolean test(
      Selector<? super T> selector, T subject, Topology topology) {
    Verdict verdict = selector.test(subject, topology);
    if (verdict == Verdict.UNKNOWN) {
      throw about(subject, selector, topology);
    }
    return verdict == Verdict.YES;
  }

  static InputException about(Resource subject, Selector<?> selector, Topology topology) {
    return new InputException(
        "It is not known whether "
            + topology.displayName(subject.id())
            + " is "
            + selector
            + "."
            + remedyFor(subject));
  }

  private static String remedyFor(Resource subject) {
    String advice =
        Holes.advice(
            subject.id().withoutSubscription().text()
                + subject.region().map(Region::name).orElse("")
                + subject.tags());
    return advice.isEmpty() ? " " + REMEDY : advice;
  }

  /** A VM or NIC of which only the ID is known, so that a rule that would take it says so. */
  static <T extends Resource> T standIn(Ref<T> id) {
    Resource standIn =
        id.type() == ResourceType.VM
            ? Vm.builder()
                .id(id.as(ResourceType.VM))
                .external(true)
                .addNic(NIC)
                .addUnknownAttributes("tags", "zone")
                .build()
            : Nic.builder()
                .id(id.as(ResourceType.NIC))
                .external(true)
                .addUnknownAttributes("tags", "ipConfigurations")
                .build();
    return id.type().javaType().cast(standIn);
  }
}
