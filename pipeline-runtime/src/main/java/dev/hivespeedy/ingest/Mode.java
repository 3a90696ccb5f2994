package dev.hivespeedy.ingest;

/** How long the ingest job runs. */
public enum Mode {
  CONTINUOUS,
  /** Until every period whose wait is over is committed or Held. Late files are not gathered. */
  ONCE
}
