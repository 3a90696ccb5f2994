# App logs on S3, announced through Kinesis, as a table partitioned by dt and action.
# Put in your own buckets and stream, then:
#
#   kubectl create secret generic s3-keys \
#     --from-literal=AWS_ACCESS_KEY_ID=... --from-literal=AWS_SECRET_ACCESS_KEY=...
#   kubectl apply -f examples/kubernetes/actions.yaml
#   kubectl wait hst/actions --for=condition=Ready --timeout=10m
apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata:
  name: actions
spec:
  source:
    location: s3://example-logs/actions/dt={yyyy-MM-dd}/
    notifications:
      kinesis:
        streamArn: arn:aws:kinesis:us-east-1:123456789012:stream/raw-log-events
  table:
    location: s3://example-warehouse/actions
    columns:
      - {name: event_id, type: string}
      - {name: user_id, type: bigint}
      - {name: ts, type: timestamp}
      - {name: os, type: string, from: device.os}
      - {name: props, type: "map<string,string>"}
    partitioning:
      dynamic:
        - {name: action}
  lateFiles:
    wait: 15m
  s3:
    region: us-east-1
    credentialsSecret: s3-keys
  flink:
    savepoints:
      interval: 6h
    ingest: {parallelism: 4, cpu: 2, memory: 4Gi}
    convert: {parallelism: 4, cpu: 2, memory: 4Gi}
