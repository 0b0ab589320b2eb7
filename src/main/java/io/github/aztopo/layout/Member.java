package io.github.aztopo.layout;

import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Vm;
import io.github.aztopo.value.NameTemplate;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One VM of a {@link VmGroup}: what the names, ports and addresses of its resources are made of.
 */
public final class Member {
  private final int number;
  private final Optional<String> zone;
  private final String vm;
  private final NameTemplate template;

  Member(String group, int number, Optional<String> zone, String vmNameTemplate) {
    ImmutableMap.Builder<String, String> words = ImmutableMap.builder();
    words.put("group", group);
    zone.ifPresent(value -> words.put("zone", value));
    this.number = number;
    this.zone = zone;
    this.vm = new NameTemplate(words.buildOrThrow(), OptionalInt.of(number)).fill(vmNameTemplate);
    words.put("vm", Ref.parse(ResourceType.VM, vm).name());
    this.template = new NameTemplate(words.buildOrThrow(), OptionalInt.of(number));
  }

  /** Its number, which stays the same when other members come and go. */
  public int number() {
    return number;
  }

  /** Its availability zone, if the group has zones. */
  public Optional<String> zone() {
    return zone;
  }

  /**
   * Fills a template. For member 7 of the group {@code web}, in zone 1:
   *
   * <pre>{@code
   * member.format("{group}-{n}")     // web-7
   * member.format("web{n:03}")       // web007
   * member.format("10.0.1.{n+10}")   // 10.0.1.17
   * member.format("{vm}-z{zone}")    // web-7-z1
   * }</pre>
   *
   * <p>A doubled brace stands for a single one.
   *
   * @throws InputException if a placeholder has no value
   */
  public String format(String text) {
    return template.fill(text);
  }

  /** The VM's name, with its resource group if the group's template gives one. */
  @Override
  public String toString() {
    return vm;
  }

  Vm.Builder startVm() {
    return Vm.named(vm).zone(zone);
  }
}
