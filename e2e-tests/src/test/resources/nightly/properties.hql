-- A map becomes rows, and a day of hourly folders becomes hourly partitions.
CREATE EXTERNAL TABLE raw_events (id bigint, props map<string,string>, local_time timestamp)
PARTITIONED BY (dt string, hour string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'
WITH SERDEPROPERTIES ('timestamp.formats'='dd/MM/yyyy HH:mm:ss')
LOCATION '${raw}';

MSCK REPAIR TABLE raw_events;

CREATE EXTERNAL TABLE properties (id bigint, name string, value string, seen timestamp)
PARTITIONED BY (dt string, hour string)
STORED AS PARQUET
LOCATION '${warehouse}/properties'
TBLPROPERTIES ('parquet.compression'='GZIP');

INSERT OVERWRITE TABLE properties PARTITION (dt, hour)
SELECT id, k, concat(k, '=', nvl(v, '?')), local_time, dt, hour
FROM raw_events LATERAL VIEW explode(props) p AS k, v
WHERE dt = date_sub('${today}', 1) AND k NOT LIKE 'debug%'
CLUSTER BY id;
