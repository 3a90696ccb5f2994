-- A day of a wiki's edits, by the wiki's language.
CREATE EXTERNAL TABLE raw_edits (
  `timestamp` string, channel string, namespace string, page string, flags string,
  countryName string, countryIsoCode string, isRobot boolean, isNew boolean, isAnonymous boolean,
  added int, deleted int, delta bigint, deltaBucket double, commentLength int)
PARTITIONED BY (dt string)
ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'
LOCATION '${raw}';

MSCK REPAIR TABLE raw_edits;

CREATE EXTERNAL TABLE edits_by_language (
  edited_at timestamp, tokyo_hour tinyint, page varchar(20), page_hash string, namespace string,
  country string, size string, bucket int, share decimal(5,4), flag string, is_new string)
PARTITIONED BY (dt string, language string)
STORED AS ORC
LOCATION '${warehouse}/edits_by_language';

WITH human AS (
  SELECT *, CAST(regexp_replace(`timestamp`, '[TZ]', ' ') AS timestamp) AS edited_at
  FROM raw_edits
  WHERE dt = '${hiveconf:dt}' AND NOT isRobot
)
INSERT OVERWRITE TABLE edits_by_language PARTITION (dt = '${hiveconf:dt}', language)
SELECT edited_at,
       hour(from_utc_timestamp(edited_at, 'Asia/Tokyo')),
       page,
       md5(page),
       namespace,
       IF(isAnonymous, concat(countryIsoCode, ': ', countryName), 'unknown'),
       CASE WHEN abs(delta) < 10 THEN 'small' WHEN abs(delta) < 1000 THEN 'medium' ELSE 'large' END,
       deltaBucket,
       added / (added + deleted),
       flag,
       isNew,
       regexp_extract(channel, '^#(\\w+)\\.', 1)
FROM human LATERAL VIEW explode(split(flags, '(?<=.)(?=.)')) f AS flag
WHERE commentLength > 0 OR delta <> 0;
