package dev.hivespeedy.format.value;

/** Takes values of any Hive type. This is all that a file format implements to get its cells. */
public interface ValueWriter extends ScalarWriter {
  enum Container {
    ARRAY,
    MAP,
    STRUCT
  }

  /**
   * Begins a container. That many items follow, and then {@link #end}. The items are elements,
   * fields, or keys and values in turn.
   */
  void begin(Container container, int items) throws UnfitValueException;

  void end() throws UnfitValueException;

  /** The size of the cell that is being written. */
  int cellBytes();
}
