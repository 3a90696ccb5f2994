package dev.hivespeedy.flink;

/** A record of Flink's state whose meaning has changed between versions. */
public interface Upgradable {
  /**
   * Converts this record, which was read from state of the given older version, to the current one.
   */
  Upgradable upgradedFrom(int version);
}
