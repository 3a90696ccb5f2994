package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.value.ValueWriter.Container;
import org.jspecify.annotations.Nullable;

/** A container that is being written. There is one for each depth, used again for every cell. */
final class OpenContainer {
  final @Nullable OpenContainer outer;
  Container container = Container.ARRAY;

  /** The index in the column where its content starts. */
  int start;

  /** How many items it has so far. */
  int items;

  /** In a binary cell: the index of the bits that tell which items are not null. */
  int presenceBits;

  /** In a text cell: the level of the delimiter between its items. A map has the next one too. */
  int level;

  /** In a text cell: that level and those of the containers around it, as a mask. */
  int levels;

  private @Nullable OpenContainer inner;

  OpenContainer(@Nullable OpenContainer outer) {
    this.outer = outer;
  }

  OpenContainer inner() {
    if (inner == null) {
      inner = new OpenContainer(this);
    }
    return inner;
  }
}
