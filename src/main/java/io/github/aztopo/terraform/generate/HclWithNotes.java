package io.github.aztopo.terraform.generate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.github.aztopo.mapping.MappingException;

/** The text of a file, and what its user should be told. */
public record HclWithNotes(String hcl, ImmutableList<String> notes) {
  /** Writes nothing if there is any problem. */
  public static void refuse(Iterable<String> problems) {
    if (!Iterables.isEmpty(problems)) {
      throw new MappingException(ImmutableList.copyOf(problems));
    }
  }
}
