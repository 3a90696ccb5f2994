# Two days of logs in raw/ become a table in warehouse/:
#
#   ./speedy run -f examples/local/table.yaml --once
#   ./speedy cat -f examples/local/table.yaml --period 2021-05-29
#   ./speedy verify -f examples/local/table.yaml --period 2021-05-29
#   ./speedy rejects -f examples/local/table.yaml --period 2021-05-29
apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata:
  name: actions
spec:
  source:
    location: raw/dt={yyyy-MM-dd}/
  table:
    location: warehouse/actions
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
    # One of the first day's 8 records has a user_id that is no number.
    # At the default ratio, that day would be Held.
    maxRejectedRatio: 0.2
