package dev.hivespeedy.ledger.model;

/** A build that has no verdict yet, as far as its two logs have been read. */
public record LiveBuild(Build build, IngestLog log, WorkLog work) {

  public BuildId id() {
    return build.id();
  }

  /** No more chunks will come. */
  public boolean isConverted() {
    return log.isClosed() && log.staged().stream().allMatch(work::isConverted);
  }

  /** Every staged file is in a prepared file. */
  public boolean isPrepared() {
    return work.isAllJoined() && isConverted();
  }

  /** Neither job has anything left to do for it, except to retry a task that keeps failing. */
  public boolean isAtRest() {
    return (log.overflow().isPresent() && log.isAnswered())
        || work.doubt().isPresent()
        || (log.isClosed() && work.lastingFailure().isPresent())
        || isPrepared();
  }
}
