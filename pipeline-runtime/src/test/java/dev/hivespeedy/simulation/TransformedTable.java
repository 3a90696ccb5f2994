package dev.hivespeedy.simulation;

import static dev.hivespeedy.simulation.TransformStep.DEDUPLICATE;
import static dev.hivespeedy.simulation.TransformStep.EXPLODE;
import static dev.hivespeedy.simulation.TransformStep.FILTER;

import java.util.StringJoiner;

/** The resource of a daily table that has {@link TransformStep}s and reads {@link ItemLogs}. */
final class TransformedTable {
  private static final String YAML =
      """
      apiVersion: hivespeedy.dev/v1alpha1
      kind: HiveSpeedyTable
      metadata: {name: actions}
      spec:
        source: {location: "s3://bucket/raw/dt={yyyy-MM-dd}/", sweepInterval: 15s, fields: %s}
        startFrom: "2021-05-29"
        transform: %s
        table:
          location: s3://bucket/table
          format: %s
          compression: None
          columns: %s
          partitioning: {dynamic: [%s], maxPartitions: %d, eventTime: %s}
        badData: {maxRejectedRatio: 0.3}
      """;

  private static final String ITEM =
      "struct<place:int,action:int,id:string,color:int,quantity:int,weight:int,seconds:bigint>";

  private static final String PLAIN_COLUMNS =
      """
      [{name: row, type: string, from: item.row}, {name: n, type: int}, \
      {name: id, type: string, from: item.id}, {name: weight, type: tinyint, from: item.weight}]\
      """;

  private static final String COMPUTED_COLUMNS =
      """
      [{name: row, type: string, expr: "concat('<row ', CAST(version AS string), '.', \
      CAST(item.place AS string), ' a', CAST(item.action AS string), '>')"}, {name: n, type: int}, \
      {name: id, type: string, expr: "upper(item.id)"}, \
      {name: weight, type: tinyint, expr: item.weight}]\
      """;

  private TransformedTable() {}

  static String resource(Variant variant) {
    boolean computed = variant.computes();
    return YAML.formatted(
        computed ? fields(variant) : "[]",
        transform(variant),
        variant.format.label(),
        computed ? COMPUTED_COLUMNS : PLAIN_COLUMNS,
        computed
            ? "{name: action, expr: \"concat('a', CAST(item.action AS string))\"}"
            : "{name: action, from: item.partition}",
        World.MAX_PARTITIONS,
        eventTime(variant));
  }

  /** The filter that drops the items of one color, and those that have none. */
  static String where(int droppedColor) {
    return "item.color <> " + droppedColor;
  }

  private static String fields(Variant variant) {
    String items = variant.has(EXPLODE) ? "items, type: 'array<%s>'" : "item, type: '%s'";
    return "[{name: version, type: int}, {name: " + items.formatted(ITEM) + "}]";
  }

  private static String transform(Variant variant) {
    var steps = new StringJoiner(", ", "{", "}");
    if (variant.has(EXPLODE)) {
      steps.add("explode: {expr: items, as: item}");
    }
    if (variant.has(FILTER)) {
      steps.add("where: '" + where(0) + "'");
      steps.add("checks: [{name: positive_quantity, expr: 'item.quantity > 0'}]");
    }
    if (variant.has(DEDUPLICATE)) {
      steps.add("deduplicate: {key: [id]}");
    }
    return steps.toString();
  }

  private static String eventTime(Variant variant) {
    if (!variant.eventTime) {
      return "null";
    }
    return variant.has(EXPLODE)
        ? "{expr: 'timestamp_seconds(item.seconds)', maxLag: 1d}"
        : "{from: item.seconds, format: epochSeconds, maxLag: 1d}";
  }
}
