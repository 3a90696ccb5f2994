apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata: {name: actions, namespace: logs, uid: 0b5c1d0e-0000-4000-8000-000000000001}
spec:
  source:
    location: s3://logs/actions/dt={yyyy-MM-dd}/
  table:
    location: s3://warehouse/actions
    columns:
      - {name: user_id, type: bigint}
