package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;

import com.google.common.base.CaseFormat;
import com.google.common.base.Strings;
import com.google.common.collect.Collections2;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.Subject;
import io.github.aztopo.text.Controls;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One rule judging one subject. A rule must not pass or fail on what the input lacks, so the
 * methods named {@code require...} and {@code ...OrSkip} have a side effect: when they return false
 * or null, they have recorded the rule as not checked for this subject.
 *
 * <p>Messages are templates with {@code %s}, filled only when needed. A resource or reference among
 * the values is given its display name and becomes a related resource of the finding.
 */
final class Check {
  private static final int MOST_RELATED = 10;

  private final Inspection inspection;
  private final Topology topology;
  private final AzureRule rule;
  private final Ref<?> subject;
  private Optional<String> azureError = Optional.empty();
  private Optional<Origin> origin = Optional.empty();
  private String fix;
  private @Nullable Collection<?> offenders;

  Check(Inspection inspection, AzureRule rule, Ref<?> subject) {
    this.inspection = inspection;
    this.topology = inspection.topology;
    this.rule = rule;
    this.subject = subject;
    this.fix = rule.fix();
  }

  @CanIgnoreReturnValue
  @SafeVarargs
  final <R extends Resource> boolean requireKnown(
      R resource, Attribute<? super R, ?>... attributes) {
    for (Attribute<? super R, ?> attribute : attributes) {
      if (!attribute.isKnown(resource)) {
        skip("The input does not tell \"%s\" of %s.", attribute, resource);
        return false;
      }
    }
    return true;
  }

  /** Whether an attribute has this value. If it is unknown, the check is skipped. */
  <R extends Resource, V> boolean is(R resource, Attribute<? super R, V> attribute, V value) {
    return requireKnown(resource, attribute) && attribute.get(resource).equals(value);
  }

  /** Whether an optional attribute or a list is empty. If it is unknown, the check is skipped. */
  <R extends Resource> boolean lacks(R resource, Attribute<? super R, ?> attribute) {
    return requireKnown(resource, attribute) && attribute.elements(resource).isEmpty();
  }

  /** The value of an optional attribute. Null if it has none, or if it is unknown. */
  <R extends Resource, V> @Nullable V valueOrSkip(
      R resource, Attribute<? super R, Optional<V>> attribute) {
    return requireKnown(resource, attribute) ? attribute.get(resource).orElse(null) : null;
  }

  /** A VM has one zone, and other resources a list. */
  @CanIgnoreReturnValue
  boolean requireKnownZones(Resource resource) {
    return resource instanceof Vm vm
        ? requireKnown(vm, Vm.ZONE)
        : requireKnown(resource, Resource.ZONES);
  }

  /** Asks by name, for an attribute that several types have. */
  @CanIgnoreReturnValue
  boolean requireKnown(Resource resource, String... attributes) {
    if (resource.unknownAttributes().isEmpty()) {
      return true;
    }
    for (String attribute : attributes) {
      if (!resource.knows(attribute)) {
        skip("The input does not tell \"%s\" of %s.", attribute, resource);
        return false;
      }
    }
    return true;
  }

  /** Whether a name has no generated part, so that its length and characters can be judged. */
  @CanIgnoreReturnValue
  boolean requireText(String what, String text) {
    if (Holes.in(text)) {
      skip("The input does not tell all of the %s %s.%s", what, text, Holes.advice(text));
      return false;
    }
    return true;
  }

  /** Whether two texts are known to differ. If that depends on a hole, the check is skipped. */
  boolean differ(String what, String one, String other) {
    Optional<Boolean> equal = Holes.equal(one, other);
    if (equal.isEmpty()) {
      skip(
          "The input does not tell whether %s and %s are the same %s.%s",
          one, other, what, Holes.advice(one + other));
    }
    return equal.equals(Optional.of(false));
  }

  /** Whether a link is known, so that it can be compared with another. */
  @CanIgnoreReturnValue
  boolean requireKnown(Ref<?> reference) {
    return !reference.isUnknown() || requireDefined(reference);
  }

  /** The target, if it is described. A dangling name is silent here: it has a rule of its own. */
  @CanIgnoreReturnValue
  <T extends Resource> @Nullable T findOrSkip(Ref<T> reference) {
    T found = topology.find(reference).orElse(null);
    if (found == null) {
      requireDefined(reference);
    }
    return found;
  }

  <T extends Resource> @Nullable T findOrSkip(Optional<Ref<T>> reference) {
    return reference.isPresent() ? findOrSkip(reference.get()) : null;
  }

  /**
   * What an optional link leads to. Null if it has none, or if that is unknown or not described.
   */
  <R extends Resource, T extends Resource> @Nullable T findOrSkip(
      R resource, Attribute<? super R, Optional<Ref<T>>> link) {
    T found = findOrSkip(link.get(resource));
    return requireKnown(resource, link) ? found : null;
  }

  /** Whether the input defines the target, and so all its children and users. */
  @CanIgnoreReturnValue
  boolean requireDefined(Ref<?> reference) {
    RefStatus status = topology.status(reference);
    if (status == RefStatus.DANGLING) {
      inspection
          .gaps
          .couldBeUnplaced(reference)
          .ifPresent(why -> skip("It needs %s, and %s.", reference, why));
    } else if (status == RefStatus.UNKNOWN) {
      skip(
          "The input does not tell which %s it needs. For a plan, read its directory instead. For a directory, give --state or --value.",
          reference.type());
    } else if (status == RefStatus.EXTERNAL) {
      skip("The %s %s is defined outside the input.", reference.type(), reference);
    }
    return status == RefStatus.RESOLVED;
  }

  Optional<Origin> originOf(Ref<?> reference) {
    return topology.originOf(reference);
  }

  /** The SKU of a public IP or a load balancer, or {@link Sku#UNKNOWN}. */
  Sku skuOf(Ref<?> reference) {
    Resource resource = findOrSkip(reference);
    if (resource == null) {
      return Sku.UNKNOWN;
    }
    Sku sku = resource instanceof PublicIp ip ? ip.sku() : ((LoadBalancer) resource).sku();
    if (!resource.knows("sku")) {
      skipFor("SKU", reference);
      return Sku.UNKNOWN;
    }
    return sku;
  }

  /** Fails if a value is outside its bounds, which are inclusive. */
  @CanIgnoreReturnValue
  boolean inRange(String what, long value, long least, long most) {
    if (value < least || value > most) {
      fail("The %s is %s, outside %s to %s.", what, value, least, most);
      return false;
    }
    return true;
  }

  /** Whether a number is known, and absent or within its bounds. It fails if it is outside them. */
  @CanIgnoreReturnValue
  <R extends Resource> boolean inRange(
      R resource, Attribute<R, ?> attribute, long least, long most) {
    if (!requireKnown(resource, attribute)) {
      return false;
    }
    for (Object element : attribute.elements(resource)) {
      long value = ((Number) element).longValue();
      if (value < least || value > most) {
        return inRange(inWords(attribute.name()), value, least, most);
      }
    }
    return true;
  }

  /** Fails if there are too many. */
  @CanIgnoreReturnValue
  boolean atMost(long count, int limit, String things) {
    return atMost(rule.severity(), count, limit, things);
  }

  @CanIgnoreReturnValue
  boolean atMost(Severity severity, long count, int limit, String things) {
    if (count > limit) {
      report(severity, "There are %s %s, and the limit is %s.", count, things, limit);
      return false;
    }
    return true;
  }

  /** Sets the code with which Azure refuses it. */
  @CanIgnoreReturnValue
  Check refusedAs(String code) {
    azureError = Optional.of(code);
    return this;
  }

  /** Replaces the rule's general fix with one for this case. */
  @CanIgnoreReturnValue
  Check fixedBy(String remedy) {
    fix = remedy;
    return this;
  }

  /**
   * Sets the offenders, as resources or references. By default they are all that the message names,
   * which is wrong for a message that names an example.
   */
  @CanIgnoreReturnValue
  Check blaming(Collection<?> resources) {
    offenders = resources;
    return this;
  }

  /** Places the finding at an association, which has an origin but is no resource. */
  @CanIgnoreReturnValue
  Check at(Association association) {
    origin = association.origin();
    return this;
  }

  /** A finding of the rule's own severity. */
  void fail(String template, Object... values) {
    report(rule.severity(), template, values);
  }

  /** A finding where the sources show no refusal. */
  void warn(String template, Object... values) {
    report(Severity.WARNING, template, values);
  }

  /**
   * An error if azurerm manages the subject, since the provider refuses it on apply. Otherwise a
   * warning: the input may be a sketch, or Azure more lenient.
   */
  void failUnderAzurerm(String template, Object... values) {
    report(isAzurerm() ? Severity.ERROR : Severity.WARNING, template, values);
  }

  /** Whether the subject comes from a resource of Terraform's azurerm provider. */
  boolean isAzurerm() {
    return topology.originOf(subject).flatMap(Origin::address).orElse("").contains("azurerm_");
  }

  void skipFor(String attribute, Ref<?> resource) {
    skip("The input does not tell the %s of %s.", attribute, resource);
  }

  void skip(String template, Object... values) {
    if (isReportable() && inspection.isFirstSkip(rule, subject)) {
      inspection.add(new NotChecked(rule.id(), subject(), fill(template, values)));
    }
  }

  void report(Severity severity, String template, Object... values) {
    if (!isReportable() || !requireDistinct(values)) {
      return;
    }
    inspection.add(
        new Finding(
            rule.id(),
            severity,
            subject(),
            fill(template, values),
            fix,
            azureError,
            related(values),
            offenders(offenders == null ? values : offenders.toArray())));
  }

  /** A finding that sets two outside resources apart is none if they could turn out to be one. */
  private boolean requireDistinct(Object[] values) {
    for (Object value : values) {
      if (value instanceof Ref<?> one
          && one.isGenerated()
          && topology.status(one) != RefStatus.RESOLVED) {
        for (Object another : values) {
          if (another instanceof Ref<?> other && one.couldBe(other)) {
            skip(
                "The input does not tell whether %s and %s are the same %s.%s",
                one, other, one.type(), Holes.advice(one.text() + other.text()));
            return false;
          }
        }
      }
    }
    return true;
  }

  /**
   * The user cannot change a resource that is managed elsewhere, so it gets no finding. A NIC is
   * the exception, since the input's own associations change it.
   */
  private boolean isReportable() {
    Resource resource = topology.find(subject).orElse(null);
    return resource == null
        || !resource.external()
        || subject.type() == NIC
        || subject.type() == IP_CONFIGURATION;
  }

  private static String inWords(String attribute) {
    return CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, attribute).replace('_', ' ');
  }

  private Subject subject() {
    Subject named = Subject.of(topology, subject);
    return origin.isEmpty() ? named : new Subject(named.resource(), named.name(), origin);
  }

  private String fill(String template, Object[] values) {
    Object[] words = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      words[i] = word(values[i]);
    }
    return Controls.escape(Strings.lenientFormat(template, words));
  }

  private String word(Object value) {
    if (value instanceof Collection<?> items) {
      return Names.list(Collections2.transform(items, this::word));
    }
    Ref<?> id = idOf(value);
    return id == null ? value.toString() : topology.displayName(id);
  }

  private ImmutableList<Subject> related(Object[] values) {
    Map<Ref<?>, Subject> related = new LinkedHashMap<>();
    for (Object value : values) {
      Iterable<?> items = value instanceof Collection<?> many ? many : List.of(value);
      for (Object item : Iterables.limit(items, MOST_RELATED)) {
        Ref<?> id = idOf(item);
        if (id != null && !id.equals(subject)) {
          related.put(id, Subject.of(topology, id));
        }
      }
    }
    return ImmutableList.copyOf(related.values());
  }

  private ImmutableSet<Ref<?>> offenders(Object[] values) {
    ImmutableSet.Builder<Ref<?>> found = ImmutableSet.builder();
    for (Object value : values) {
      for (Object item : value instanceof Collection<?> many ? many : List.of(value)) {
        Ref<?> id = idOf(item);
        if (id != null && !id.isUnknown() && !id.equals(subject)) {
          found.add(id);
        }
      }
    }
    return found.build();
  }

  private static @Nullable Ref<?> idOf(Object value) {
    if (value instanceof Resource resource) {
      return resource.id();
    }
    if (value instanceof Backend backend) {
      return backend.id();
    }
    return value instanceof Ref<?> id ? id : null;
  }
}
