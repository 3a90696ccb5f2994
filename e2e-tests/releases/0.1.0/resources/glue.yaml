---
apiVersion: "hivespeedy.dev/v1alpha1"
kind: "HiveSpeedyTable"
metadata:
  name: "glue"
spec:
  source:
    location: "s3a://logs/actions/dt={yyyy-MM-dd}/hour={HH}/"
  table:
    location: "s3://warehouse/hourly"
    format: "ORC"
    timestampZone: "UTC"
    compression: "Snappy"
    targetFileSize: "256Mi"
    columns: []
    partitioning:
      period: "Hour"
      timeZone: "UTC"
      maxPartitions: 5000
    catalog:
      glue:
        database: "analytics"
        table: "hourly"
        region: "eu-west-1"
        catalogId: "111122223333"
        endpoint: "https://glue.example.com"
  startFrom: "2021-05-29T13"
  lateFiles:
    wait: "15m"
    quietFor: "0s"
    maxWait: "2h"
    policy: "Hold"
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
