package dev.hivespeedy.ingest.plan;

/** How long the ingest job runs. */
public enum RunMode {
  CONTINUOUS,
  /** The job ends once every period whose wait is over is committed or Held. */
  ONCE
}
