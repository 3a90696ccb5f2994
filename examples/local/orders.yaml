# Orders in raw-orders/ become one row for each item, without test orders, repeats or e-mail addresses:
#
#   ./speedy preview -f examples/local/orders.yaml
#   ./speedy run -f examples/local/orders.yaml --once
#   ./speedy cat -f examples/local/orders.yaml --period 2021-05-29
apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata:
  name: order-lines
spec:
  source:
    location: raw-orders/dt={yyyy-MM-dd}/
    fields:
      - {name: email, type: string, from: user.email}
      - {name: channel, type: string}
      - {name: items, type: "array<struct<sku:string,qty:int,price:decimal(9,2)>>"}
  transform:
    explode: {expr: items, as: item, position: pos}
    where: "email NOT LIKE '%@example.com'"
    checks:
      - {name: positive_quantity, expr: "item.qty > 0"}
    deduplicate: {key: [order_id, line]}
  table:
    location: warehouse/order_lines
    format: Parquet
    columns:
      - {name: order_id, type: bigint}
      - {name: line, type: int, expr: "pos + 1"}
      - {name: sku, type: string, expr: "item.sku"}
      - {name: total, type: "decimal(12,2)", expr: "item.qty * item.price"}
      - {name: email_domain, type: string, expr: "lower(split_part(email, '@', 2))"}
    partitioning:
      dynamic:
        - {name: sales_channel, expr: "lower(channel)"}
  startFrom: "2021-05-29"
  badData:
    # One item has a quantity of 0. At the default ratio, the day would be Held.
    maxRejectedRatio: 0.2
