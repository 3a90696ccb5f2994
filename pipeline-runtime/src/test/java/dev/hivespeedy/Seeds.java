package dev.hivespeedy;

/** How many seeds the slow seeded tests take. {@code -Dspeedy.seeds=N} scales them all. */
public final class Seeds {
  private static final int DEFAULT = 400;

  private Seeds() {}

  /** The seeds of the simulation's simplest table. */
  public static int forSimulation() {
    return Integer.getInteger("speedy.seeds", DEFAULT);
  }

  /** For a test that takes {@code byDefault} seeds in {@code ./test}. It never takes fewer. */
  public static int scaled(int byDefault) {
    return (int) Math.max(byDefault, (long) byDefault * forSimulation() / DEFAULT);
  }
}
