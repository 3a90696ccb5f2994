# The Flink Kubernetes Operator, watching every namespace, without its admission webhook.
apiVersion: v1
kind: Namespace
metadata: {name: flink-operator}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: flink-operator, namespace: flink-operator}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: flink-operator}
rules:
  - {apiGroups: [flink.apache.org], resources: ["*"], verbs: ["*"]}
  - {apiGroups: [""], resources: [pods, services, configmaps, events], verbs: ["*"]}
  - {apiGroups: [apps], resources: [deployments, deployments/scale, deployments/finalizers, replicasets], verbs: ["*"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flink-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flink-operator}
subjects: [{kind: ServiceAccount, name: flink-operator, namespace: flink-operator}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: flink-operator, namespace: flink-operator}
data:
  # Both files are also the defaults of every Flink cluster, whose ConfigMap hides the image's conf/.
  flink-conf.yaml: |
    kubernetes.operator.reconcile.interval: 5 s
    kubernetes.operator.observer.progress-check.interval: 2 s
    kubernetes.operator.observer.rest-ready.delay: 2 s
    kubernetes.operator.health.probe.enabled: true
    # The tests start many JVMs and run none for long, so the optimising compiler only costs.
    containerized.master.env.JAVA_TOOL_OPTIONS: -XX:TieredStopAtLevel=1
    containerized.taskmanager.env.JAVA_TOOL_OPTIONS: -XX:TieredStopAtLevel=1
  log4j-console.properties: |
    rootLogger.level = INFO
    rootLogger.appenderRef.out.ref = out
    appender.out.type = Console
    appender.out.name = out
    appender.out.layout.type = PatternLayout
    appender.out.layout.pattern = %d{HH:mm:ss.SSS} %p %c{1} %m%n
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: flink-operator, namespace: flink-operator}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: flink-operator}}
  template:
    metadata: {labels: {app: flink-operator}}
    spec:
      serviceAccountName: flink-operator
      containers:
        - name: operator
          image: localhost/flink-operator:e2e
          imagePullPolicy: Never
          env:
            - {name: OPERATOR_NAME, value: flink-operator}
            - {name: OPERATOR_NAMESPACE, value: flink-operator}
            - {name: FLINK_CONF_DIR, value: /opt/flink/conf}
            - {name: FLINK_PLUGINS_DIR, value: /opt/flink/plugins}
            - name: JAVA_TOOL_OPTIONS
              value: -Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dlog4j.configurationFile=/opt/flink/conf/log4j-console.properties
          readinessProbe: {httpGet: {port: 8085}, periodSeconds: 2}
          volumeMounts: [{name: conf, mountPath: /opt/flink/conf}]
      volumes: [{name: conf, configMap: {name: flink-operator}}]
