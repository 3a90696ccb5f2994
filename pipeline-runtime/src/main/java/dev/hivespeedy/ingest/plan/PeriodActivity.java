package dev.hivespeedy.ingest.plan;

/** How busy a period is after a pass. The {@link Planner} paces itself and other periods by it. */
enum PeriodActivity {
  /** A build is on its way to a commit. It counts against the limit on concurrent builds. */
  BUILDING,
  /** The period waits for a listing, for its turn to begin a build, or for more late files. */
  WAITING,
  /** The period is committed, Held or without files. Nothing is to do until something changes. */
  SETTLED,
  /** The period needs no planner any more. */
  RETIRED
}
