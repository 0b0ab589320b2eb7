package io.github.aztopo.arm;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Unplaced;

/**
 * What one body says. Two copies of a body, such as from overlapping exports, give equal ones.
 *
 * @param resource the resource itself
 * @param children its copies of its children
 * @param associations the associations that it lists, from whichever side it is on
 * @param instances the scale-set instances that it lists as members
 * @param unplaced the children and associations that it lists but does not tell
 */
public record Definition(
    Resource resource,
    ImmutableSet<Definition> children,
    ImmutableSet<Association> associations,
    ImmutableSet<InstanceLink> instances,
    ImmutableList<Unplaced> unplaced) {

  static Definition of(Resource resource) {
    return new Definition(
        resource, ImmutableSet.of(), ImmutableSet.of(), ImmutableSet.of(), ImmutableList.of());
  }
}
