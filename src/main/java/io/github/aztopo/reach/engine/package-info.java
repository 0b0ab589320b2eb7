/**
 * Follows sets of packets through security groups, routes and the traffic graph. Not API.
 *
 * <p>A set is one source, one destination and some ports. It is split only where a rule or route on
 * its own way tells its packets apart, so no security group is ever expanded into all its cases.
 */
@NullMarked
package io.github.aztopo.reach.engine;

import org.jspecify.annotations.NullMarked;
