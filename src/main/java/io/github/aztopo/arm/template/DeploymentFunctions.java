package io.github.aztopo.arm.template;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.text.Hole;
import io.github.aztopo.value.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that read the template, its loops and the deployment. */
final class DeploymentFunctions {
  private DeploymentFunctions() {}

  static @Nullable Value apply(Call call) {
    Deployment deployment = call.scope().deployment();
    return switch (call.function()) {
      case "parameters" -> parameter(call);
      case "variables" -> deployment.variable(call.knownText(0), call.place());
      case "copyindex" -> copyIndex(call);
      case "resourceid" -> ResourceIds.resourceId(call);
      case "subscriptionresourceid" -> ResourceIds.subscriptionResourceId(call);
      case "managementgroupresourceid" -> ResourceIds.managementGroupResourceId(call);
      case "tenantresourceid" -> ResourceIds.under("", call, 0);
      case "extensionresourceid" -> ResourceIds.under(call.text(0), call, 1);
      case "reference" -> References.reference(call);
      case "references" -> References.references(call);
      case "resourceinfo" -> References.resourceInfo(call);
      case "resourcegroup" -> resourceGroup(call, deployment.target());
      case "subscription" -> subscription(deployment.target());
      case "deployment" -> deployment(deployment);
      case "newguid", "utcnow" -> changing(call);
      case "environment", "tenant", "managementgroup", "deployer", "pickzones", "providers" ->
          throw UnknownException.untilDeployed(call.asWritten() + "()");
      default -> {
        if (call.function().contains(".")) {
          yield userFunction(call);
        }
        if (call.function().startsWith("list")) {
          throw UnknownException.untilDeployed(call.asWritten() + "()");
        }
        yield null;
      }
    };
  }

  private static Value parameter(Call call) {
    String name = call.knownText(0);
    Lazy argument = call.scope().find(Scope.Kind.ARGUMENT, name);
    return argument != null
        ? argument.get(call.place())
        : call.scope().deployment().parameter(name, call.place());
  }

  private static Value copyIndex(Call call) {
    boolean named = call.size() > 0 && call.get(0) instanceof Text;
    Lazy index = call.scope().find(Scope.Kind.LOOP_INDEX, named ? call.knownText(0) : "");
    if (index == null) {
      throw call.error(
          named
              ? "stands in no loop named \"" + call.text(0) + "\""
              : "stands in no loop of resources. In a loop of properties or variables, give the loop's name");
    }
    int offsetAt = named ? 1 : 0;
    long offset = call.size() > offsetAt ? call.integer(offsetAt) : 0;
    return new Int(call.place().integer(index.get(call.place())) + offset);
  }

  private static Value resourceGroup(Call call, Target target) {
    String name =
        target
            .group()
            .orElseThrow(() -> call.error("is used in a deployment to no resource group"));
    return new ObjectValue()
        .put("id", Lazy.of(target.id()))
        .put("name", Lazy.of(name))
        .put("type", Lazy.of("Microsoft.Resources/resourceGroups"))
        .put("location", target.location())
        .open(UnknownException.untilDeployed("the rest of resourceGroup()"));
  }

  private static Value subscription(Target target) {
    return new ObjectValue()
        .put("id", Lazy.of(target.subscriptionId()))
        .put("subscriptionId", Lazy.of(target.subscription()))
        .put("tenantId", Lazy.of(Hole.of("subscription().tenantId").marker()))
        .open(UnknownException.untilDeployed("the rest of subscription()"));
  }

  private static Value deployment(Deployment deployment) {
    UnknownException rest = UnknownException.untilDeployed("the rest of deployment()");
    ObjectValue link =
        new ObjectValue().put("uri", Lazy.of(deployment.template().uri())).open(rest);
    ObjectValue result =
        new ObjectValue()
            .put("name", deployment.name())
            .put(
                "properties",
                Lazy.of(new ObjectValue().put("templateLink", Lazy.of(link)).open(rest)))
            .open(rest);
    return deployment.target().group().isPresent()
        ? result
        : result.put("location", deployment.target().location());
  }

  /** Azure allows these only in a default, so the hole is named after that parameter. */
  private static Value changing(Call call) {
    Lazy hole = call.scope().find(Scope.Kind.DEFAULT_OF, "");
    if (hole == null) {
      throw UnknownException.untilDeployed(call.asWritten() + "()");
    }
    return hole.get(call.place());
  }

  private static Value userFunction(Call call) {
    Deployment deployment = call.scope().deployment();
    Node function =
        deployment
            .template()
            .function(call.function())
            .orElseThrow(() -> call.error("is not among the template's functions"));
    List<Node> parameters =
        Keys.find(function, "parameters").map(Node::list).orElse(ImmutableList.of());
    Scope scope = new Scope(deployment);
    for (int index = 0; index < parameters.size(); index++) {
      Node declared = parameters.get(index);
      scope =
          scope.with(
              Scope.Kind.ARGUMENT,
              Keys.require(declared, "name").text(),
              index < call.size() ? call.later(index) : Lazy.NULL);
    }
    return scope.evaluate(Keys.require(Keys.require(function, "output"), "value"));
  }
}
