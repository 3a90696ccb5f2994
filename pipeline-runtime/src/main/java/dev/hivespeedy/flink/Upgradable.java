package dev.hivespeedy.flink;

/** A record of Flink's state whose meaning has changed between versions. */
public interface Upgradable {
  /** This record, which was read from an earlier version, as the current version means it. */
  Upgradable upgradedFrom(int version);
}
