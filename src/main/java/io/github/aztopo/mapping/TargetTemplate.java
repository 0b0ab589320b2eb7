package io.github.aztopo.mapping;

import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Placeholders;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A rule's target as written. In it {@code {name}} stands for one of the rule's captures, or else
 * for the {@code region}, the {@code zone} or a {@code tag:NAME} of the VM or NIC that joins.
 */
final class TargetTemplate {
  private static final String REGION = "region";
  private static final String ZONE = "zone";
  private static final String TAG = "tag:";

  private TargetTemplate() {}

  /** Refuses a target that could never be filled. */
  static void check(String template, Set<String> captures) {
    if (template.isBlank()) {
      throw new InputException(
          "A target cannot be empty. Write LB, LB/POOL, GROUP/LB/POOL or a pool's full ID.");
    }
    for (String name : placeholdersIn(template)) {
      if (!captures.contains(name) && !isFact(name)) {
        throw notCaptured(template, name, captures);
      }
    }
  }

  static Set<String> placeholdersIn(String template) {
    Set<String> names = new LinkedHashSet<>();
    Placeholders.fill(
        template,
        name -> true,
        name -> {
          names.add(name);
          return name;
        });
    return names;
  }

  static String fill(String template, Map<String, String> values) {
    return Placeholders.fill(
        template,
        name -> true,
        name -> {
          String value = values.get(name);
          if (value == null) {
            throw notCaptured(template, name, values.keySet());
          }
          return value;
        });
  }

  /** Whether a placeholder is one that any rule may use, since the subject itself tells it. */
  static boolean isFact(String name) {
    return name.equals(REGION) || name.equals(ZONE) || isTag(name);
  }

  /** The NAME of {@code tag:NAME}. */
  static Optional<String> tagOf(String name) {
    return isTag(name) ? Optional.of(name.substring(TAG.length()).strip()) : Optional.empty();
  }

  private static boolean isTag(String name) {
    return name.startsWith(TAG) && name.length() > TAG.length();
  }

  /**
   * The subject's region, zone or tag. A NIC is in the zone of its VM.
   *
   * @throws InputException if the input does not tell
   */
  static Optional<String> factOf(Resource subject, String name, Topology topology) {
    if (name.equals(ZONE) && subject instanceof Nic nic) {
      List<Vm> owners = topology.vmsOf(nic.id());
      if (owners.size() != 1) {
        throw unknown(subject, name, topology);
      }
      return factOf(owners.get(0), name, topology);
    }
    if (!subject.knows(isTag(name) ? "tags" : name)) {
      throw unknown(subject, name, topology);
    }
    return switch (name) {
      case REGION ->
          Optional.of(subject.region().orElseThrow(() -> unknown(subject, name, topology)).name());
      case ZONE -> ((Vm) subject).zone();
      default -> tagOf(name).flatMap(subject::tag);
    };
  }

  /** Such as {@code zone} or {@code tag slot}. */
  static String inWords(String fact) {
    return fact.replaceFirst(": *", " ");
  }

  private static InputException unknown(Resource subject, String fact, Topology topology) {
    return new InputException(
        "The "
            + inWords(fact)
            + " of "
            + topology.displayName(subject.id())
            + " is not known. "
            + Unknowns.REMEDY);
  }

  private static InputException notCaptured(String template, String name, Set<String> captures) {
    return new InputException(
        "\""
            + template
            + "\" uses {"
            + name
            + "}, which the rule does not capture."
            + (captures.isEmpty() ? "" : Names.suggest(name, captures))
            + " Any rule may use {region}, {zone} and {tag:NAME}.");
  }
}
