---
apiVersion: "hivespeedy.dev/v1alpha1"
kind: "HiveSpeedyTable"
metadata:
  name: "iceberg"
spec:
  source:
    location: "s3://iceberg/raw/dt={yyyy-MM-dd}/"
    sweepInterval: "200ms"
  table:
    location: "s3://iceberg/table"
    format: "Iceberg"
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
    compression: "Zstd"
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
