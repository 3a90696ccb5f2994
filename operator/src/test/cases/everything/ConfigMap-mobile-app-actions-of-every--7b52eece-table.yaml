---
apiVersion: "v1"
kind: "ConfigMap"
metadata:
  annotations:
    hivespeedy.dev/applied: "c68157cf9e0be1f5"
  labels:
    app.kubernetes.io/managed-by: "hive-speedy"
    hivespeedy.dev/table: "mobile-app-actions-of-every--7b52eece"
  name: "mobile-app-actions-of-every--7b52eece-table"
  namespace: "logs"
  ownerReferences:
  - apiVersion: "hivespeedy.dev/v1alpha1"
    kind: "HiveSpeedyTable"
    controller: true
    name: "mobile.app.actions.of.every.region.and.platform"
    uid: "0b5c1d0e-0000-4000-8000-000000000002"
data:
  table.yaml: |
    ---
    apiVersion: "hivespeedy.dev/v1alpha1"
    kind: "HiveSpeedyTable"
    metadata:
      name: "mobile.app.actions.of.every.region.and.platform"
      namespace: "logs"
      annotations:
        hivespeedy.dev/settings: "bc510c9fce6ec6e7"
    spec:
      source:
        location: "s3://logs/actions/dt={yyyy-MM-dd}/"
      table:
        location: "s3://warehouse/actions"
        columns:
        - name: "user_id"
          type: "bigint"
        - name: "007"
          type: "map<string,string>"
          from: "attributes.\"no: #1\""
        partitioning:
          dynamic:
          - name: "action"
      startFrom: "2021-05-29"
      lateFiles:
        wait: "5m"
      s3:
        endpoint: "http://minio.storage:9000"
        region: "eu-west-1"
        pathStyleAccess: true
        credentialsSecret: "s3-keys"
      flink:
        stateLocation: "s3://state/actions"
        checkpointInterval: "1m30s"
        ingest:
          parallelism: 8
          cpu: 4
          memory: "8Gi"
        convert:
          parallelism: 1
          cpu: 0.1
          memory: "1Gi"
