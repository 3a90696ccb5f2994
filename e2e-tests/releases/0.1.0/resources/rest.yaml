---
apiVersion: "hivespeedy.dev/v1alpha1"
kind: "HiveSpeedyTable"
metadata:
  name: "rest"
spec:
  source:
    location: "s3://logs/actions/dt={yyyy-MM-dd}/"
  table:
    location: "s3://warehouse/iceberg"
    format: "Iceberg"
    timestampZone: "UTC"
    compression: "Zstd"
    targetFileSize: "256Mi"
    columns:
    - name: "user_id"
      type: "bigint"
    partitioning:
      period: "Day"
      timeZone: "UTC"
      maxPartitions: 5000
    catalog:
      rest:
        uri: "https://catalog.example.com"
        warehouse: "main"
        database: "analytics"
        table: "actions"
  lateFiles:
    wait: "15m"
    quietFor: "0s"
    maxWait: "2h"
    policy: "Append"
    batchInterval: "10m"
    horizon: "7d"
  badData:
    maxRejectedRatio: 0.001
    damagedFile: "Hold"
    emptyPeriod: "Hold"
  rebuilds: []
  latencyObjective: "30m"
  staging:
    rollSize: "128Mi"
  s3:
    pathStyleAccess: false
  suspend: false
  flink:
    checkpointInterval: "30s"
    upgradeMode: "Savepoint"
    upgradeTimeout: "10m"
    savepoints:
      keep: 5
      restore: {}
    ingest:
      parallelism: 2
      cpu: 1.0
      memory: "2Gi"
    convert:
      parallelism: 2
      cpu: 1.0
      memory: "2Gi"
    configuration: {}
