-- Events are delivered more than once, and any copy will do.
CREATE EXTERNAL TABLE raw_events (id bigint, userId int, action string, ts timestamp, note string)
PARTITIONED BY (dt string)
STORED AS JSONFILE
LOCATION '${raw}';

MSCK REPAIR TABLE raw_events;

CREATE EXTERNAL TABLE events_once (id bigint, user_id int, ts timestamp, note string)
PARTITIONED BY (dt string, action string)
STORED AS ORC
LOCATION '${warehouse}/events_once';

INSERT OVERWRITE TABLE events_once PARTITION (dt='2021-05-29', action)
SELECT id, userId, ts, note, action
FROM (
  SELECT r.*, row_number() OVER (PARTITION BY id, userId, action ORDER BY id) AS rn
  FROM raw_events r
  WHERE dt = '2021-05-29' AND id % 7 <> 0
) numbered
WHERE rn = 1;
