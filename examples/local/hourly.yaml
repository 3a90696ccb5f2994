# Folders of hours in UTC as hours in Tokyo, with no dynamic column:
#
#   ./speedy run -f examples/local/hourly.yaml --once
#   ./speedy cat -f examples/local/hourly.yaml --period 2021-05-29T22
apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata:
  name: hourly
spec:
  source:
    location: raw-by-hour/{yyyy-MM-dd}/{HH}/
    timeZone: UTC
  table:
    location: warehouse/hourly
    columns:
      - {name: user_id, type: bigint}
      - {name: ts, type: timestamp}
      - {name: os, type: string, from: device.os}
      - {name: data, type: "map<string,string>"}
    partitioning:
      period: Hour
      timeZone: Asia/Tokyo
  startFrom: "2021-05-29T22"
