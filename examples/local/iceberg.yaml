# The logs in raw/ as an Iceberg table. With no catalog, it is a Hadoop table at its location:
#
#   ./speedy run -f examples/local/iceberg.yaml --once
#   ./speedy cat -f examples/local/iceberg.yaml --period 2021-05-29
apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata:
  name: iceberg
spec:
  source:
    location: raw/dt={yyyy-MM-dd}/
  table:
    location: warehouse/iceberg
    format: Iceberg
    compression: Zstd
    columns:
      - {name: user_id, type: bigint}
      - {name: ts, type: timestamp}
      - {name: os, type: string, from: device.os}
      - {name: data, type: "map<string,string>"}
    partitioning:
      dynamic:
        - {name: action}
  startFrom: "2021-05-29"
  lateFiles:
    maxSmallFiles: 10
  badData:
    maxRejectedRatio: 0.2 # One record of the first day is a reject.
