package io.github.aztopo.terraform.generate;

import com.google.common.collect.Iterables;
import io.github.aztopo.terraform.azurerm.Arguments;
import io.github.aztopo.terraform.azurerm.Arguments.Absent;
import io.github.aztopo.terraform.azurerm.Arguments.Block;
import io.github.aztopo.terraform.azurerm.Arguments.Blocks;
import io.github.aztopo.terraform.azurerm.Arguments.Content;
import io.github.aztopo.terraform.azurerm.Arguments.Literal;
import io.github.aztopo.terraform.azurerm.Arguments.Lookup;
import io.github.aztopo.terraform.syntax.Hcl;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Splits the arguments of a block's instances in two. What is the same in all of several is written
 * once, in the block. Names, links and what differs go in a table of plain values, one row for each
 * instance.
 */
final class Columns {
  private record Column(
      String argument, Content sample, boolean shared, boolean sparse, Columns nested) {
    /** A link's row holds a key and no ID, so its field drops that suffix. */
    String field() {
      return sample instanceof Lookup lookup
          ? argument.substring(0, argument.lastIndexOf("_id")) + (lookup.many() ? "s" : "")
          : argument;
    }
  }

  private final List<Column> columns = new ArrayList<>();

  Columns(List<Arguments> instances) {
    for (String name : instances.isEmpty() ? List.<String>of() : instances.get(0).names()) {
      List<Content> present =
          instances.stream()
              .map(instance -> instance.get(name))
              .filter(content -> !(content instanceof Absent))
              .toList();
      if (!present.isEmpty()) {
        boolean sparse = present.size() < instances.size();
        columns.add(column(name, present, sparse));
      }
    }
  }

  private static Column column(String name, List<Content> present, boolean sparse) {
    Content sample = present.get(0);
    Columns nested = new Columns(present.stream().flatMap(Columns::nestedIn).toList());
    boolean shared =
        sample instanceof Block
            ? nested.columns.stream().allMatch(Column::shared)
            : sample instanceof Literal
                && !sparse
                && present.size() > 1
                && !name.equals("name")
                && present.stream().allMatch(sample::equals);
    return new Column(name, sample, shared, sparse, nested);
  }

  private static Stream<Arguments> nestedIn(Content content) {
    if (content instanceof Block block) {
      return Stream.of(block.arguments());
    }
    return content instanceof Blocks blocks ? blocks.each().stream() : Stream.empty();
  }

  /** Writes the fields of one instance's row. */
  void writeRow(Arguments instance, HclWriter hcl) {
    for (Column column : Iterables.filter(columns, column -> !column.shared())) {
      Content content = instance.get(column.argument());
      if (content instanceof Literal literal) {
        hcl.attribute(column.field(), literal.hcl());
      } else if (content instanceof Lookup lookup) {
        hcl.attribute(column.field(), lookup.hcl());
      } else if (content instanceof Block block) {
        column.nested().writeRow(block.arguments(), hcl.open(column.field() + " = {"));
        hcl.close("}");
      } else if (content instanceof Blocks blocks) {
        hcl.open(column.field() + " = [");
        for (Arguments block : blocks.each()) {
          column.nested().writeRow(block, hcl.open("{"));
          hcl.close("},");
        }
        hcl.close("]");
      }
    }
  }

  /** Writes the body of the block, given the expression for the current row. */
  void writeBody(String row, HclWriter hcl) {
    for (Column column : columns) {
      String name = column.argument();
      String cell = row + "." + column.field();
      if (column.sample() instanceof Block) {
        column.nested().writeBody(cell, hcl.gap().open(name + " {"));
        hcl.close("}");
      } else if (column.sample() instanceof Blocks) {
        hcl.gap().open("dynamic " + Hcl.quote(name) + " {");
        hcl.attribute("for_each", column.sparse() ? "try(" + cell + ", [])" : cell);
        column
            .nested()
            .writeBody("block.value", hcl.attribute("iterator", "block").open("content {"));
        hcl.close("}").close("}");
      } else {
        hcl.attribute(name, expression(column, cell));
      }
    }
  }

  private static String expression(Column column, String cell) {
    if (column.sample() instanceof Lookup lookup) {
      String found =
          lookup.many()
              ? "[for key in " + cell + " : " + lookup.map() + "[key]]"
              : lookup.map() + "[" + cell + "]";
      // try() around the lookup would hide a wrong key, and is unknown until the IDs are known.
      return column.sparse() ? "can(" + cell + ") ? " + found + " : null" : found;
    }
    if (column.shared()) {
      return ((Literal) column.sample()).hcl();
    }
    return column.sparse() ? "try(" + cell + ", null)" : cell;
  }
}
