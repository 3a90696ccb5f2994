/**
 * The ingest job, which {@code IngestJob} wires. Each step is a plain class that knows nothing of
 * Flink, inside an operator that gives it its messages and keeps its state.
 *
 * <ol>
 *   <li>{@code Planner}, in {@code PlanSource}, has a {@code PeriodPlanner} for each period. That
 *       learns of {@code RawFiles} from notifications and the {@code Sweeper}, asks {@code
 *       BuildRules} what is due, and admits files to a build's {@code Intake}.
 *   <li>{@code Reader}, in {@code ReadOperator}, makes {@code Blocks} of one {@code FileRead} at a
 *       time.
 *   <li>{@code Stager}, in {@code StageOperator}, appends them to each partition's {@code
 *       OpenFile}.
 *   <li>{@code Recorder}, in {@code RecordOperator}, writes each build's {@code Recording} to the
 *       ledger.
 * </ol>
 *
 * <p>A {@code Directive} goes from the planner to the others, and a {@code Signal} to the recorder.
 */
package dev.hivespeedy.ingest;
