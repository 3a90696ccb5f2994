---
apiVersion: "v1"
kind: "Service"
metadata:
  annotations:
    hivespeedy.dev/applied: "8cc0403c76b68df0"
  labels:
    app.kubernetes.io/managed-by: "hive-speedy"
    hivespeedy.dev/table: "actions"
  name: "actions-watcher"
  namespace: "logs"
  ownerReferences:
  - apiVersion: "hivespeedy.dev/v1alpha1"
    kind: "HiveSpeedyTable"
    controller: true
    name: "actions"
    uid: "0b5c1d0e-0000-4000-8000-000000000001"
spec:
  ports:
  - name: "http"
    port: 8090
    targetPort: 8090
  publishNotReadyAddresses: true
  selector:
    app: "actions-convert"
    component: "jobmanager"
