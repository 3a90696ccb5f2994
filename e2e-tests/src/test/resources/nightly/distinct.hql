-- NULLs are equal in DISTINCT. The raw table has OpenX's SerDe, with names of its own.
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION backwards AS 'org.apache.hadoop.hive.ql.udf.UDFReverse';

CREATE EXTERNAL TABLE raw_events (
  who int, kind string, device struct<system:string,version:int>, tags array<string>)
PARTITIONED BY (dt string)
ROW FORMAT SERDE 'org.openx.data.jsonserde.JsonSerDe'
WITH SERDEPROPERTIES ("mapping.who" = "userid", "mapping.kind" = "action", "mapping.system" = "os")
LOCATION '${raw}';

ALTER TABLE raw_events ADD PARTITION (dt='${dt}');

CREATE EXTERNAL TABLE audiences (cohort bigint, os string, tag string)
PARTITIONED BY (dt string, kind string)
STORED AS RCFILE
LOCATION '${warehouse}/audiences';

INSERT OVERWRITE TABLE audiences PARTITION (dt='${dt}', kind)
SELECT DISTINCT who % 3, device.system, backwards(tag), lower(kind)
FROM raw_events LATERAL VIEW OUTER explode(tags) t AS tag
WHERE dt = '${dt}';
