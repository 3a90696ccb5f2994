/**
 * Step 1 of the ingest job: decides which raw files each build reads, and when builds begin and
 * end. Read it in this order:
 *
 * <ol>
 *   <li>{@code Planner} steps a {@code PeriodPlanner} for each period. {@code PlanOperator} runs it
 *       in Flink.
 *   <li>{@code PeriodPlanner} derives the {@code PeriodPhase} from the ledger, and gathers {@code
 *       Observations}.
 *   <li>{@code PeriodDecision} turns both into {@code PeriodAction}s, without I/O. It asks {@code
 *       BeginRules}, {@code DropRules} and {@code DeletionRules} what is due, and {@code
 *       PeriodSchedule} and {@code SweepSchedule} when.
 *   <li>{@code RawFileTracker} makes the observations of raw files, from {@code
 *       PendingNotifications} and the listings of the {@code Sweeper}.
 *   <li>{@code AdmittedFiles} holds what a live build has been given. It is the only state that
 *       Flink saves here.
 * </ol>
 */
package dev.hivespeedy.ingest.plan;
