apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata:
  name: transform
spec:
  source:
    location: s3://logs/orders/dt={yyyy-MM-dd}/
    fields:
      - {name: email, type: string, from: user.email}
      - {name: placed, type: timestamp, format: epochSeconds}
      - {name: items, type: "array<struct<sku:string,qty:int>>"}
  transform:
    explode: {expr: items, as: item, position: pos, outer: true}
    where: "email NOT LIKE '%@example.com'"
    checks:
      - {name: positive_quantity, expr: "item.qty > 0"}
    deduplicate: {key: [order_id, line], nullsAreEqual: true}
    functions:
      - {name: shout, class: org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper}
  table:
    location: s3://warehouse/order_lines
    columns:
      - {name: order_id, type: string}
      - {name: line, type: int, expr: pos + 1}
      - {name: email_hash, type: string, expr: "sha2(lower(email), 256)"}
    partitioning:
      dynamic: [{name: family, expr: "substr(item.sku, 1, 2)"}]
      eventTime: {expr: placed}
