---
apiVersion: "v1"
kind: "Service"
metadata:
  annotations:
    hivespeedy.dev/applied: "1facc6cc414ac57e"
  labels:
    app.kubernetes.io/managed-by: "hive-speedy"
    hivespeedy.dev/table: "mobile-app-actions-of-every--7b52eece"
  name: "mobile-app-actions-of-every--7b52eece-watcher"
  namespace: "logs"
  ownerReferences:
  - apiVersion: "hivespeedy.dev/v1alpha1"
    kind: "HiveSpeedyTable"
    controller: true
    name: "mobile.app.actions.of.every.region.and.platform"
    uid: "0b5c1d0e-0000-4000-8000-000000000002"
spec:
  ports:
  - name: "http"
    port: 8090
    targetPort: 8090
  publishNotReadyAddresses: true
  selector:
    app: "mobile-app-actions-of-every--7b52eece-convert"
    component: "jobmanager"
