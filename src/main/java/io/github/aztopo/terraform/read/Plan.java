package io.github.aztopo.terraform.read;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.value.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The planned result: the state before a plan, with the plan's changes made. */
final class Plan {
  private final Tokens tokens;
  private final List<Entry> before = new ArrayList<>();
  private final List<Entry> changed = new ArrayList<>();
  private final Set<Entry> deleted = new HashSet<>();
  private final List<Entry> deferred = new ArrayList<>();
  private Node configuration;
  private boolean plansResources;

  Plan(Tokens tokens) {
    this.tokens = tokens;
    this.configuration = Node.ofNull(tokens.place());
  }

  /** Takes a top-level field, if it is one that only plans have. */
  boolean take(String field) throws IOException {
    switch (field) {
      case "resource_changes" -> tokens.elements(() -> changed.add(change()));
      case "deferred_changes" ->
          tokens.elements(() -> inside("resource_change", () -> deferred.add(change())));
      case "prior_state" ->
          inside(
              "values", new StateParser(tokens, StateParser.Interest.MODELLED, before::add)::shown);
      case "planned_values" ->
          new StateParser(tokens, StateParser.Interest.NOTHING, entry -> plansResources = true)
              .shown();
      case "configuration" -> configuration = tokens.tree(PlanReferences.WITHOUT_LITERALS);
      case "errored" -> {
        if (tokens.text().equals("true")) {
          throw tokens.problem(
              "Terraform failed while making this plan, so it is incomplete. Fix the error and plan again.");
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Hands over what will exist after the apply, and tells the decoder of what will not. */
  void replay(Consumer<Entry> found, TopologyDecoder decoder) {
    if (plansResources && changed.isEmpty() && before.isEmpty()) {
      throw tokens.problem(
          "This plan has lost its resource_changes, which tell what is unknown. Give the whole output of terraform show -json.");
    }
    Map<TerraformAddress, Entry> after = new LinkedHashMap<>();
    for (Entry entry : Iterables.concat(before, changed, deferred)) {
      if (deleted.contains(entry) && !entry.deposed) {
        Entry gone = after.remove(entry.address());
        if (gone != null) {
          decoder.remove(gone.toInstance());
        }
      } else if (!entry.deposed) {
        after.put(entry.address(), entry);
      }
    }
    new PlanReferences(configuration, after).resolve();
    after.values().forEach(found);
    if (!deferred.isEmpty()) {
      decoder.warn(
          "The plan defers some changes, and may lack their instances. Plan again after the apply.");
    }
  }

  private void inside(String wanted, Tokens.Step step) throws IOException {
    tokens.fields(
        field -> {
          if (field.equals(wanted)) {
            step.take();
          }
        });
  }

  private Entry change() throws IOException {
    Entry entry = new Entry(tokens.place());
    List<Node> unknown = new ArrayList<>();
    tokens.fields(
        field -> {
          if (field.equals("change")) {
            tokens.fields(part -> takeChange(part, entry, unknown));
          } else {
            entry.identify(field, tokens);
          }
        });
    unknown.forEach(mask -> entry.attributes = Masks.withUnknowns(entry.attributes, mask));
    entry.hideSecrets(StateParser.Interest.MODELLED.secretNames());
    return entry;
  }

  private void takeChange(String part, Entry entry, List<Node> unknown) throws IOException {
    Node.Filter wanted = StateParser.Interest.MODELLED.filterFor(entry);
    if (part.equals("actions")) {
      List<String> actions =
          Lists.transform(tokens.tree(Node.Filter.ALL).list(), Node::textOrEmpty);
      if (actions.equals(List.of("delete")) || actions.equals(List.of("forget"))) {
        deleted.add(entry);
      }
    } else if (wanted != null) {
      switch (part) {
        case "after" -> entry.attributes = tokens.tree(wanted);
        case "after_unknown" -> unknown.add(tokens.tree(wanted));
        case "after_sensitive" -> entry.sensitivePaths = tokens.markedPaths(wanted);
        default -> {}
      }
    }
  }
}
