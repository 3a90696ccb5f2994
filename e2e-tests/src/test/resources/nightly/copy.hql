-- It only copies, so no column of the resource needs an expression.
CREATE EXTERNAL TABLE raw_events (
  id bigint, ts timestamp, userId int, price double, tags array<string>,
  props map<string,string>, device struct<os:string,version:int,screen:struct<w:int,h:int>>,
  action string)
PARTITIONED BY (dt string)
STORED AS JSONFILE
LOCATION '${raw}';

CREATE EXTERNAL TABLE events (
  id bigint, ts timestamp, user_id bigint, price double, tags array<string>,
  props map<string,string>, os string, width int)
PARTITIONED BY (dt string, action string)
STORED AS RCFILE
LOCATION '${warehouse}/events';

MSCK REPAIR TABLE raw_events;

INSERT OVERWRITE TABLE events PARTITION (dt = '${dt}', action)
SELECT id, ts, userId, price, tags, props, device.os, e.device.screen.w, action
FROM raw_events e
WHERE dt = '${dt}';
