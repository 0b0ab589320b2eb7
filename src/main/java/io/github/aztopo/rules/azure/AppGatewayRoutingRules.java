package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.PathRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.text.Glob;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How an application gateway gets from a listener to a pool or a redirect. */
final class AppGatewayRoutingRules extends Chapter {
  private final AzureRule priority =
      error(
          "appgw-rule-priority",
          Sources.APPGW_SITES,
          Scope.of(APPLICATION_GATEWAY),
          "Each rule of a v2 gateway has a priority from 1 to 20000. A repeated one is a warning, and so is none at all outside Terraform, since old API versions need none.",
          "Give each rule a priority of its own.");
  private final AzureRule listenerUnique =
      error(
          "appgw-listener-unique",
          Scope.of(APPLICATION_GATEWAY),
          "A frontend's port has at most one listener without host names, and a listener at most one rule. On v2 a port is at most 65199.",
          "Give the listeners host names or ports of their own, and each rule its own listener.");
  private final AzureRule target =
      error(
          "appgw-rule-target",
          Sources.azurerm("application_gateway"),
          Scope.of(APPLICATION_GATEWAY),
          "A rule without a path map, a path rule and a path map's default each have a pool with a backend setting, or else a redirect.",
          "Name a pool and a backend setting, or a redirect alone.");
  private final AzureRule pathPattern =
      error(
          "appgw-path-pattern",
          Sources.APPGW_PATHS,
          Scope.of(APPLICATION_GATEWAY),
          "A path starts with /, has * only at its end, and has no ? or #.",
          "Write a path such as /images/*.");
  private final AzureRule shadowed =
      warning(
          "appgw-shadowed",
          Sources.APPGW_SITES,
          Scope.of(APPLICATION_GATEWAY),
          "No earlier rule takes all the requests of a listener, and no earlier path all those of a path.",
          "Put the more specific listener's rule, or the more specific path, first.");

  AppGatewayRoutingRules() {
    super("Application gateway routing", Sources.APPGW_COMPONENTS);
  }

  @Override
  void inspect(Inspection in) {
    for (ApplicationGateway gateway : in.own(APPLICATION_GATEWAY)) {
      checkListeners(in, gateway);
      checkPriorities(in, gateway);
      checkShadowedListeners(in, gateway);
      for (AppGatewayRule rule : gateway.rules()) {
        Check check = in.check(target, rule);
        if (check.lacks(rule, AppGatewayRule.PATH_MAP)
            && check.requireKnown(
                rule, AppGatewayRule.POOL, AppGatewayRule.SETTING, AppGatewayRule.REDIRECT)) {
          checkTarget(check, "It", rule.pool(), rule.setting(), rule.redirect());
        }
      }
      gateway.pathMaps().forEach(map -> checkPathMap(in, map));
    }
  }

  private void checkListeners(Inspection in, ApplicationGateway gateway) {
    Claims claims = new Claims(in, listenerUnique);
    for (AppGatewayListener listener : gateway.listeners()) {
      Check check = in.check(listenerUnique, listener);
      if (listener.port() > 65199 && AppGatewayRules.isV2(check, gateway)) {
        check.inRange(listener, AppGatewayListener.PORT, 1, 65199);
      }
      if (check.requireKnown(listener, AppGatewayListener.FRONTEND, AppGatewayListener.PORT)
          && check.lacks(listener, AppGatewayListener.HOSTS)) {
        Claims.Clash clash = claims.claim(List.of(listener.frontend(), listener.port()), listener);
        if (clash != null) {
          clash
              .check()
              .fail(
                  "%s and %s both take every host on port %s of %s.",
                  clash.holder(), listener, listener.port(), listener.frontend());
        }
      }
    }
    for (AppGatewayRule rule : gateway.rules()) {
      Claims.Clash clash =
          in.check(listenerUnique, rule).requireKnown(rule.listener())
              ? claims.claim(rule.listener(), rule)
              : null;
      if (clash != null) {
        clash.check().fail("%s and %s both use %s.", clash.holder(), rule, rule.listener());
      }
    }
  }

  private void checkPriorities(Inspection in, ApplicationGateway gateway) {
    if (!AppGatewayRules.isV2(in.check(priority, gateway), gateway)) {
      return;
    }
    Claims claims = new Claims(in, priority);
    boolean any = gateway.rules().stream().anyMatch(rule -> rule.priority().isPresent());
    for (AppGatewayRule rule : gateway.rules()) {
      Check check = in.check(priority, rule);
      if (check.lacks(rule, AppGatewayRule.PRIORITY)) {
        check
            .refusedAs("ApplicationGatewayRequestRoutingRulePriorityCannotBeEmpty")
            .report(
                any || check.isAzurerm() ? Severity.ERROR : Severity.WARNING,
                "It has no priority.");
      } else if (check.inRange(rule, AppGatewayRule.PRIORITY, 1, 20_000)) {
        int number = rule.priority().orElseThrow();
        Claims.Clash clash = claims.claim(number, rule);
        if (clash != null) {
          clash.check().warn("%s and %s both have priority %s.", clash.holder(), rule, number);
        }
      }
    }
  }

  /** Only priorities order listeners. Without them Azure tries those with host names first. */
  private void checkShadowedListeners(Inspection in, ApplicationGateway gateway) {
    List<AppGatewayRule> rules = new ArrayList<>();
    for (AppGatewayRule rule : gateway.rules()) {
      if (in.check(shadowed, rule).requireKnown(rule, AppGatewayRule.PRIORITY)
          && rule.priority().isPresent()) {
        rules.add(rule);
      }
    }
    rules.sort(Comparator.comparingInt(rule -> rule.priority().orElseThrow()));
    ListMultimap<List<?>, AppGatewayListener> earlier = ArrayListMultimap.create();
    for (AppGatewayRule rule : rules) {
      Check check = in.check(shadowed, rule);
      AppGatewayListener listener = check.findOrSkip(rule.listener());
      if (listener != null
          && check.requireKnown(
              listener,
              AppGatewayListener.FRONTEND,
              AppGatewayListener.PORT,
              AppGatewayListener.HOSTS)) {
        List<AppGatewayListener> rivals =
            earlier.get(List.of(listener.frontend(), listener.port()));
        rivals.stream()
            .filter(rival -> !rival.equals(listener) && covers(rival.hosts(), listener.hosts()))
            .findFirst()
            .ifPresent(
                rival ->
                    check.fail(
                        "%s comes first, and takes every request for its listener %s.",
                        rival, listener));
        rivals.add(listener);
      }
    }
  }

  /** A wildcard of the later listener is covered only by a * of the earlier one. */
  private static boolean covers(Set<String> earlier, Set<String> later) {
    List<Glob> patterns = earlier.stream().map(Glob::of).toList();
    return !later.isEmpty()
        && (earlier.isEmpty()
            || later.stream().allMatch(host -> patterns.stream().anyMatch(it -> it.matches(host))));
  }

  private void checkPathMap(Inspection in, AppGatewayPathMap map) {
    Check targets = in.check(target, map);
    if (targets.requireKnown(
        map,
        AppGatewayPathMap.DEFAULT_POOL,
        AppGatewayPathMap.DEFAULT_SETTING,
        AppGatewayPathMap.DEFAULT_REDIRECT)) {
      checkTarget(
          targets, "Its default", map.defaultPool(), map.defaultSetting(), map.defaultRedirect());
    }
    for (AzureRule rule : List.of(target, pathPattern, shadowed)) {
      in.check(rule, map).requireKnown(map, AppGatewayPathMap.RULES);
    }
    List<String> earlier = new ArrayList<>();
    for (PathRule rule : map.rules()) {
      checkTarget(targets, "Its rule " + rule.name(), rule.pool(), rule.setting(), rule.redirect());
      for (String path : rule.paths()) {
        int star = path.indexOf('*');
        if (!path.startsWith("/")
            || (star >= 0 && star < path.length() - 1)
            || path.contains("?")
            || path.contains("#")) {
          in.check(pathPattern, map)
              .fail("\"%s\" of its rule %s is no valid path.", path, rule.name());
        }
        earlier.stream()
            .filter(
                it ->
                    it.endsWith("*")
                        && Names.fold(path)
                            .startsWith(Names.fold(it.substring(0, it.length() - 1))))
            .findFirst()
            .ifPresent(
                it ->
                    in.check(shadowed, map)
                        .fail("%s comes first, and takes every request for %s.", it, path));
      }
      earlier.addAll(rule.paths());
    }
  }

  private static void checkTarget(
      Check check,
      String what,
      Optional<? extends Ref<?>> pool,
      Optional<? extends Ref<?>> setting,
      Optional<? extends Ref<?>> redirect) {
    if (!Stream.of(pool, setting, redirect)
        .flatMap(Optional::stream)
        .allMatch(check::requireKnown)) {
      return;
    }
    if (redirect.isPresent() && (pool.isPresent() || setting.isPresent())) {
      check.fail("%s has both a redirect and a backend.", what);
    } else if (redirect.isEmpty() && (pool.isEmpty() || setting.isEmpty())) {
      check.fail(
          "%s has no redirect, and no %s.", what, pool.isEmpty() ? "pool" : "backend setting");
    }
  }
}
