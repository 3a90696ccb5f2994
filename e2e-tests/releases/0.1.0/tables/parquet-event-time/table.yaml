---
apiVersion: "hivespeedy.dev/v1alpha1"
kind: "HiveSpeedyTable"
metadata:
  name: "parquet-event-time"
spec:
  source:
    location: "s3://parquet-event-time/raw/dt={yyyy-MM-dd}/"
    sweepInterval: "200ms"
  table:
    location: "s3://parquet-event-time/table"
    format: "Parquet"
    targetFileSize: "1Ki"
    partitioning:
      dynamic:
      - name: "action"
      eventTime:
        from: "ts"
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
  badData:
    maxRejectedRatio: 0.5
  staging:
    rollSize: "2Ki"
  flink:
    checkpointInterval: "1s"
