---
apiVersion: "hivespeedy.dev/v1alpha1"
kind: "HiveSpeedyTable"
metadata:
  name: "orc-hourly"
spec:
  source:
    location: "s3://orc-hourly/raw/dt={yyyy-MM-dd}/hour={HH}/"
    sweepInterval: "200ms"
  table:
    location: "s3://orc-hourly/table"
    format: "ORC"
    targetFileSize: "1Ki"
    partitioning:
      dynamic:
      - name: "action"
      period: "Hour"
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
  startFrom: "2026-12-26T23"
  lateFiles:
    wait: "30d"
    horizon: "3650d"
  badData:
    maxRejectedRatio: 0.5
  staging:
    rollSize: "2Ki"
  flink:
    checkpointInterval: "1s"
