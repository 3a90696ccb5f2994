package dev.hivespeedy.simulation;

/** What a simulated process runs. */
public interface Program extends AutoCloseable {
  /** Does one small thing. */
  void step();

  /** Does all that can be done now. */
  void catchUp();

  @Override
  default void close() {}
}
