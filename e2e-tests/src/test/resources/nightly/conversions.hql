-- Each column has another type than its value, so Hive converts it on the way in.
-- Hive's vectorized casts to int differ from its own row-by-row ones, for ' 12 ' and for 3e10.
SET hive.vectorized.execution.enabled=false;
SET hive.exec.compress.output=true;
SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
SET hivevar:table=converted;
SET least.price=-1000;

DROP TABLE IF EXISTS raw_events;
CREATE EXTERNAL TABLE raw_events (
  id       bigint    COMMENT 'counts up; never NULL',
  ts       timestamp COMMENT 'the client''s clock -- not ours',
  price    double,
  amount   string    COMMENT "a number, or \"n/a\"",
  premium  boolean,
  note     string,
  userId   int
)
COMMENT 'Events; one JSON object a line'
PARTITIONED BY (year string, month string, day string)
ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'
STORED AS TEXTFILE
LOCATION '${raw}';

ALTER TABLE raw_events ADD IF NOT EXISTS
  PARTITION (year='${y}', month='${m}', day='${d}') LOCATION '${raw}/${y}/${m}/${d}';

CREATE EXTERNAL TABLE ${table} (
  id int, whole_price int, cents decimal(7,2), price_text string, rough_price float,
  amount int, exact_amount double, premium string, premium_number tinyint, ts_text string,
  ts_day date, short_note varchar(4), code char(6), small_user smallint, nothing string)
PARTITIONED BY (year int, month int, day int, band int)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe'
STORED AS RCFILE
LOCATION '${warehouse}/${hivevar:table}';

INSERT OVERWRITE TABLE ${table} PARTITION (year=${y}, month=${m}, day=${d}, band)
SELECT id, price, price, price, price, amount, amount, premium, premium, ts,
       ts, note, note, userId, NULL, id % 5 / 2
FROM raw_events
WHERE year = '${y}' AND month = '${m}' AND day = '${d}'
  AND (price > ${hiveconf:least.price} OR price IS NULL);

ANALYZE TABLE ${table} PARTITION (year=${y}, month=${m}, day=${d}, band) COMPUTE STATISTICS NOSCAN;
