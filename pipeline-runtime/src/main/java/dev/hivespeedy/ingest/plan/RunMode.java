package dev.hivespeedy.ingest.plan;

/** How long the ingest job runs. */
public enum RunMode {
  CONTINUOUS,
  /** Until every period whose wait is over is committed or Held. Late files are not gathered. */
  ONCE
}
