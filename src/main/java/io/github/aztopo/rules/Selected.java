package io.github.aztopo.rules;

import io.github.aztopo.model.Resource;
import java.util.List;

/**
 * What a selection takes in one topology.
 *
 * @param resources those that it is known to take
 * @param mayBeMore whether it could take others, for all that the input tells
 */
record Selected<T extends Resource>(List<? extends T> resources, boolean mayBeMore) {}
