# The logs in raw/, by the day in Los Angeles on which each record happened. Most of those
# filed under 2021-05-30 belong to 2021-05-29 there:
#
#   ./speedy run -f examples/local/event-time.yaml --once
#   ./speedy cat -f examples/local/event-time.yaml --period 2021-05-29
apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata:
  name: event-time
spec:
  source:
    location: raw/dt={yyyy-MM-dd}/
  table:
    location: warehouse/event-time
    columns:
      - {name: user_id, type: bigint}
      - {name: ts, type: timestamp}
      - {name: os, type: string, from: device.os}
      - {name: data, type: "map<string,string>"}
    partitioning:
      timeZone: America/Los_Angeles
      eventTime: {from: ts, maxLag: 1d}
      dynamic:
        - {name: action}
  startFrom: "2021-05-29"
  badData:
    maxRejectedRatio: 0.2 # One record of the first day is a reject.
    emptyPeriod: Commit
