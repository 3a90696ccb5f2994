# The logs in raw/ as a table of Parquet files:
#
#   ./speedy run -f examples/local/parquet.yaml --once
#   ./speedy cat -f examples/local/parquet.yaml --period 2021-05-29
apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata:
  name: parquet
spec:
  source:
    location: raw/dt={yyyy-MM-dd}/
  table:
    location: warehouse/parquet
    format: Parquet
    columns:
      - {name: user_id, type: bigint}
      - {name: ts, type: timestamp}
      - {name: os, type: string, from: device.os}
      - {name: data, type: "map<string,string>"}
    partitioning:
      dynamic:
        - {name: action}
  startFrom: "2021-05-29"
  badData:
    maxRejectedRatio: 0.2 # One record of the first day is a reject.
