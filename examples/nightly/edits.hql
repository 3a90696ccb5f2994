-- A nightly job that keeps the edits that people made to a wiki. To make a resource of it:
--
--   speedy init --sql examples/nightly/edits.hql > edits.yaml
--
-- Put in your own buckets, or give them with --source and --location.

CREATE EXTERNAL TABLE IF NOT EXISTS raw_edits (
  channel   string,
  namespace string,
  page      string,
  isRobot   boolean,
  added     int,
  deleted   int
)
PARTITIONED BY (dt string)
ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'
LOCATION 's3://example-logs/edits';

CREATE EXTERNAL TABLE IF NOT EXISTS edits (
  channel string,
  page    string,
  changed int
)
PARTITIONED BY (dt string, namespace string)
STORED AS RCFILE
LOCATION 's3://example-warehouse/edits';

MSCK REPAIR TABLE raw_edits;

INSERT OVERWRITE TABLE edits PARTITION (dt = '{{ ds }}', namespace)
SELECT channel, page, added + deleted AS changed, namespace
FROM raw_edits
WHERE dt = '{{ ds }}' AND NOT isRobot;
