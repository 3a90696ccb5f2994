---
apiVersion: "v1"
kind: "ConfigMap"
metadata:
  annotations:
    hivespeedy.dev/applied: "e93063557daa6d65"
  labels:
    app.kubernetes.io/managed-by: "hive-speedy"
    hivespeedy.dev/table: "actions"
  name: "actions-table"
  namespace: "logs"
  ownerReferences:
  - apiVersion: "hivespeedy.dev/v1alpha1"
    kind: "HiveSpeedyTable"
    controller: true
    name: "actions"
    uid: "0b5c1d0e-0000-4000-8000-000000000001"
data:
  table.yaml: |
    ---
    apiVersion: "hivespeedy.dev/v1alpha1"
    kind: "HiveSpeedyTable"
    metadata:
      name: "actions"
      namespace: "logs"
      annotations:
        hivespeedy.dev/settings: "44136fa355b3678a"
    spec:
      source:
        location: "s3://logs/actions/dt={yyyy-MM-dd}/"
      table:
        location: "s3://warehouse/actions"
        columns:
        - name: "user_id"
          type: "bigint"
      flink: {}
