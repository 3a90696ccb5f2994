-- NULLs are equal in DISTINCT.
ADD JAR ${jar};
CREATE TEMPORARY FUNCTION backwards AS 'org.apache.hadoop.hive.ql.udf.UDFReverse';

CREATE EXTERNAL TABLE raw_events (
  userId int, action string, device struct<os:string,version:int>, tags array<string>)
PARTITIONED BY (dt string)
STORED AS JSONFILE
LOCATION '${raw}';

ALTER TABLE raw_events ADD PARTITION (dt='${dt}');

CREATE EXTERNAL TABLE audiences (cohort bigint, os string, tag string)
PARTITIONED BY (dt string, kind string)
STORED AS RCFILE
LOCATION '${warehouse}/audiences';

INSERT OVERWRITE TABLE audiences PARTITION (dt='${dt}', kind)
SELECT DISTINCT userId % 3, device.os, backwards(tag), lower(action)
FROM raw_events LATERAL VIEW OUTER explode(tags) t AS tag
WHERE dt = '${dt}';
