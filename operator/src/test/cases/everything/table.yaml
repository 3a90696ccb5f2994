apiVersion: hivespeedy.dev/v1alpha1
kind: HiveSpeedyTable
metadata:
  name: mobile.app.actions.of.every.region.and.platform
  namespace: logs
  uid: 0b5c1d0e-0000-4000-8000-000000000002
  labels: {team: data}
spec:
  source:
    location: s3://logs/actions/dt={yyyy-MM-dd}/
  table:
    location: s3://warehouse/actions
    columns:
      - {name: user_id, type: bigint}
      - {name: "007", type: "map<string,string>", from: 'attributes."no: #1"'}
    partitioning:
      dynamic: [{name: action}]
  startFrom: "2021-05-29"
  lateFiles: {wait: 5m}
  s3:
    endpoint: http://minio.storage:9000
    region: eu-west-1
    pathStyleAccess: true
    credentialsSecret: s3-keys
  suspend: true
  flink:
    stateLocation: s3://state/actions
    checkpointInterval: 1m30s
    upgradeMode: LastState
    savepoints: {interval: 6h, keep: 3, trigger: 7}
    ingest: {parallelism: 8, cpu: 4, memory: 8Gi}
    convert: {parallelism: 1, cpu: 0.1, memory: 1Gi}
    image: example/pipeline:patched
    imagePullPolicy: Always
    serviceAccount: actions-writer
    configuration:
      jobmanager.memory.process.size: 2g
      pekko.ask.timeout: 30 s
    podTemplate:
      metadata:
        labels: {team: data}
      spec:
        nodeSelector: {pool: flink}
        securityContext: {fsGroup: 2000}
        containers:
          - name: watcher
            resources:
              limits: {memory: 1Gi}
          - name: log-shipper
            image: example/shipper:1
          - name: flink-main-container
            env: [{name: AWS_MAX_ATTEMPTS, value: "9"}]
            envFrom: [{configMapRef: {name: proxy}}]
            volumeMounts: [{name: certificates, mountPath: /certificates}]
        volumes:
          - {name: certificates, configMap: {name: certificates}}
          - {name: hive-speedy-tmp, emptyDir: {sizeLimit: 2Gi}}
