-- One row for each item of an order, and one for an order without items.
CREATE EXTERNAL TABLE raw_events (
  id bigint, action string, email string,
  items array<struct<sku:string,qty:int,price:decimal(9,2)>>)
PARTITIONED BY (region string, dt string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'
LOCATION '${raw}';

MSCK REPAIR TABLE raw_events;

CREATE EXTERNAL TABLE order_lines (
  order_id bigint, line int, sku string, total decimal(12,2), email string, region string)
PARTITIONED BY (ds string, bulk boolean)
STORED AS ORC
LOCATION '${warehouse}/order_lines'
TBLPROPERTIES ('orc.compress'='ZLIB', 'owner.team'='shop');

FROM raw_events o
LATERAL VIEW OUTER posexplode(o.items) lines AS pos, item
INSERT OVERWRITE TABLE order_lines PARTITION (ds='{{ ds_nodash }}', bulk)
SELECT o.id,
       pos + 1 line,                      -- an alias without AS
       upper(lines.item.sku) AS sku,
       item.qty * item.price,
       sha2(lower(trim(email)), 256) AS email,
       region,
       coalesce(item.qty, 0) > 2 AS bulk
WHERE o.dt = '{{ ds }}' AND region = 'eu' AND (action = 'buy' OR action IS NULL)
DISTRIBUTE BY bulk SORT BY sku;
