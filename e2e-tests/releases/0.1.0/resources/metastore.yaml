---
apiVersion: "hivespeedy.dev/v1alpha1"
kind: "HiveSpeedyTable"
metadata:
  name: "metastore"
spec:
  source:
    location: "s3://logs/actions/{yyyy/MM/dd/HH}/"
    timeZone: "UTC"
    notifications:
      kinesis:
        streamArn: "arn:aws:kinesis:eu-west-1:111122223333:stream/raw-files"
        endpoint: "https://kinesis.example.com"
    sweepInterval: "2m"
  table:
    location: "s3://warehouse/actions"
    format: "RCFile"
    serde: "LazyBinaryColumnar"
    timestampZone: "Asia/Tokyo"
    compression: "Gzip"
    compressionLevel: 6
    targetFileSize: "1.5Gi"
    columns:
    - name: "user_id"
      type: "bigint"
    - name: "method"
      type: "varchar(8)"
      from: "attributes.\"http.method\""
    - name: "ts"
      type: "timestamp"
      format: "epochSeconds"
    - name: "items"
      type: "array<struct<sku:string,price:decimal(9,2)>>"
    partitioning:
      period: "Day"
      timeZone: "Asia/Tokyo"
      time:
      - name: "day"
        pattern: "yyyyMMdd"
      dynamic:
      - name: "action"
        type: "string"
      - name: "shard"
        from: "device.shard"
        type: "int"
      maxPartitions: 800
      eventTime:
        from: "ts"
        format: "epochSeconds"
        maxLag: "2d"
    catalog:
      hiveMetastore:
        uri: "thrift://metastore.example.com:9083"
        database: "analytics"
        table: "actions"
  startFrom: "2021-05-29"
  lateFiles:
    wait: "5m"
    quietFor: "90s"
    maxWait: "1h"
    policy: "Append"
    batchInterval: "20m"
    horizon: "3d"
    maxSmallFiles: 12
  badData:
    maxRejectedRatio: 0.02
    damagedFile: "Salvage"
    emptyPeriod: "Commit"
  rebuilds:
  - name: "may"
    from: "2021-05-01"
    to: "2021-05-28"
    replaceForeign: true
    allowMissing: true
  latencyObjective: "1h30m"
  staging:
    location: "s3://scratch/staging"
    rollSize: "64Mi"
  s3:
    endpoint: "https://s3.example.com"
    region: "eu-west-1"
    pathStyleAccess: true
    credentialsSecret: "s3-keys"
  suspend: true
  flink:
    stateLocation: "s3://state/actions"
    checkpointInterval: "45s"
    upgradeMode: "LastState"
    upgradeTimeout: "20m"
    savepoints:
      interval: "6h"
      keep: 3
      trigger: 7
      restore:
        ingest: "s3://state/actions/ingest/savepoints/savepoint-1"
        convert: "s3://state/actions/convert/savepoints/savepoint-1"
    ingest:
      parallelism: 8
      cpu: 4.0
      memory: "8Gi"
    convert:
      parallelism: 3
      cpu: 0.5
      memory: "1Gi"
    image: "registry.example.com/pipeline:patched"
    imagePullPolicy: "Always"
    serviceAccount: "actions-writer"
    podTemplate:
      spec:
        nodeSelector:
          pool: "flink"
    configuration:
      taskmanager.numberOfTaskSlots: "2"
status:
  observedGeneration: 4
  conditions:
  - lastTransitionTime: "2021-06-01T09:00:00Z"
    message: "Both jobs are suspended."
    observedGeneration: 4
    reason: "Suspended"
    status: "False"
    type: "Ready"
  lastCommittedPeriod: "2021-05-30"
  latency: "5m21s"
  lastCommitTime: "2021-05-30T15:05:21Z"
  duePeriod: "2021-05-31"
  heldPeriods: 1
  periods:
  - period: "2021-05-31"
    state: "Held"
    holdReason: "TooManyRejects"
    reason: "Too many records were rejected."
  - period: "2021-06-01"
    state: "Open"
  jobs:
  - name: "ingest"
    flinkDeployment: "metastore-ingest"
    savepoints:
    - path: "s3://state/actions/ingest/savepoints/savepoint-2"
      time: "2021-06-01T09:00:00Z"
      cause: "Stop"
    restoredFrom: "s3://state/actions/ingest/savepoints/savepoint-1"
    recoveringFrom: "s3://state/actions/ingest/savepoints/savepoint-2"
    savepointError: "The checkpoint expired before completing."
