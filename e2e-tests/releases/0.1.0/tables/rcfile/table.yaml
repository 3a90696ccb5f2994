---
apiVersion: "hivespeedy.dev/v1alpha1"
kind: "HiveSpeedyTable"
metadata:
  name: "rcfile"
spec:
  source:
    location: "s3://rcfile/raw/dt={yyyy-MM-dd}/"
    sweepInterval: "200ms"
  table:
    location: "s3://rcfile/table"
    format: "RCFile"
    targetFileSize: "1Ki"
    partitioning:
      dynamic:
      - name: "action"
    columns:
    - name: "id"
      type: "bigint"
    - name: "session"
      type: "string"
      from: "user.session"
    - name: "ts"
      type: "timestamp"
    - name: "tags"
      type: "map<string,string>"
  startFrom: "2026-12-26"
  lateFiles:
    wait: "30d"
    horizon: "3650d"
    policy: "Append"
  badData:
    maxRejectedRatio: 0.5
  staging:
    rollSize: "2Ki"
  flink:
    checkpointInterval: "1s"
  rebuilds:
  - name: "again"
    from: "2026-12-26"
    to: "2026-12-26"
