-- The raw table is one column of text, over the folder of one hour.
DROP TABLE IF EXISTS raw_lines;
CREATE EXTERNAL TABLE raw_lines (line string)
LOCATION '${raw}/${dt}/${hour}/';

CREATE EXTERNAL TABLE clicks (
  id bigint, user_id int, os string, screen string, first_tag string, tags string,
  price string, premium string, wrong_case string, note string)
PARTITIONED BY (dt date, hr int)
STORED AS ORC
LOCATION '${warehouse}/clicks';

INSERT OVERWRITE TABLE clicks PARTITION (dt='${dt}', hr=${hour})
SELECT e.id, e.who, d.os, d.screen, get_json_object(line, '$.tags[0]'), e.tags,
       e.price, e.premium, get_json_object(r.line, '$.userid'), e.note
FROM raw_lines r
LATERAL VIEW json_tuple(r.line, 'id', 'userId', 'device', 'tags', 'price', 'premium', 'note') e
  AS id, who, device, tags, price, premium, note
LATERAL VIEW json_tuple(e.device, 'os', 'screen') d AS os, screen
WHERE get_json_object(line, '$.action') <> 'view';
