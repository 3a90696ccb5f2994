/* Names are swapped and reused at each level, and operators
   need parentheses once the levels are put together; */
-- Hive 4.1's cost-based optimizer drops the filter i = j, and so pairs every tag with every weight.
SET hive.cbo.enable=false;
SET hive.local.time.zone=Asia/Tokyo;
SET hivevar:cutoff=2021-05-01;

CREATE DATABASE IF NOT EXISTS ${db}_logs;
USE ${db}_logs;

CREATE EXTERNAL TABLE `raw_events`(
  `id` bigint,
  `userid` int,
  `epoch` bigint,
  `note` string,
  `premium` boolean,
  `from` string,
  `tags` array<string>,
  `weights` array<int>,
  `props` map<string,string>)
PARTITIONED BY (
  `dt` string)
ROW FORMAT SERDE
  'org.apache.hadoop.hive.serde2.JsonSerDe'
STORED AS INPUTFORMAT
  'org.apache.hadoop.mapred.TextInputFormat'
OUTPUTFORMAT
  'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION
  '${raw}'
TBLPROPERTIES (
  'transient_lastDdlTime'='1622246400');

MSCK REPAIR TABLE raw_events;

USE ${db};

CREATE EXTERNAL TABLE tagged (
  userid bigint, id int, note string, negated bigint, weight int, tag string, local_time string,
  origin string, text string, is_new boolean, pair struct<tag:string,weight:int>, ref string)
PARTITIONED BY (year string, month string, day string, source string)
STORED AS ORC
LOCATION '${warehouse}/tagged';

WITH swapped AS (
  SELECT id AS userid, userid AS id, id - userid AS gap, `from` AS note, note AS tag,
         premium OR userid < 0 AS special, epoch, tags, weights, props, dt
  FROM ${db}_logs.raw_events
  WHERE dt BETWEEN date_sub('${dt}', 0) AND '${dt}'
),
unused AS (SELECT 1 AS one FROM swapped),
paired AS (
  SELECT s.*, a.tag AS label, b.weight
  FROM swapped s
  LATERAL VIEW posexplode(tags) a AS i, tag
  LATERAL VIEW posexplode(weights) b AS j, weight
  WHERE i = j AND (NOT special OR gap * 2 > 10)
)
INSERT OVERWRITE TABLE ${db}.tagged PARTITION (year, month, day, source)
SELECT userid, id, tag, -gap, 10 - weight, label,
       from_unixtime(epoch),
       CASE WHEN note RLIKE '^\\w+\\.example$' THEN regexp_extract(note, '^(\\w+)', 1)
            ELSE 'it\'s; -- "other"' END,
       concat_ws(' # ', tag, 'a: b', "{x}"),
       from_unixtime(epoch, 'yyyy-MM-dd') >= '${cutoff}' AND NOT special,
       named_struct('tag', label, 'weight', weight),
       props['ref'],
       substr(dt, 1, 4), substr(dt, 6, 2), date_format(dt, 'dd'), 'web'
FROM (SELECT userid, id, tag, note, gap - 1 AS gap, weight - 2 AS weight, label, epoch, special, props, dt
      FROM paired WHERE weight IS NULL OR weight <> 3) AS last
WHERE userid % 2 = 0 OR label = 'new'
