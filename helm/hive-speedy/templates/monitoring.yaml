{{- /* Takes the root and the end of the name. */}}
{{- define "hive-speedy.monitoringMetadata" -}}
{{- $root := first . -}}
name: {{ $root.Release.Name }}-{{ last . }}
namespace: {{ $root.Release.Namespace | quote }}
labels: {{- merge (include "hive-speedy.labels" $root | fromYaml) $root.Values.monitoring.labels | toYaml | nindent 2 }}
{{- end }}

{{- define "hive-speedy.tableNamespaces" -}}
{{- if .Values.watchNamespaces }}{matchNames: {{ toJson .Values.watchNamespaces }}}{{ else }}{any: true}{{ end }}
{{- end }}

{{- /* A series' own namespace label is its table's, and must win over that of the pod. */}}
{{- define "hive-speedy.endpoint" -}}
honorLabels: true
interval: {{ .Values.monitoring.interval }}
{{- end }}

{{- if .Values.monitoring.serviceMonitor }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "hive-speedy.operatorName" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hive-speedy.labels" . | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- include "hive-speedy.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- include "hive-speedy.monitoringMetadata" (list . "operator") | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "hive-speedy.selector" . | nindent 6 }}
  endpoints:
    - port: http
      {{- include "hive-speedy.endpoint" . | nindent 6 }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- include "hive-speedy.monitoringMetadata" (list . "watchers") | nindent 2 }}
spec:
  namespaceSelector: {{ include "hive-speedy.tableNamespaces" . }}
  selector:
    matchLabels: {app.kubernetes.io/managed-by: hive-speedy}
  endpoints:
    - port: http
      {{- include "hive-speedy.endpoint" . | nindent 6 }}
{{- end }}

{{- if .Values.monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "hive-speedy.monitoringMetadata" (list . "jobs") | nindent 2 }}
spec:
  namespaceSelector: {{ include "hive-speedy.tableNamespaces" . }}
  selector:
    matchExpressions:
      - {key: hivespeedy.dev/job, operator: Exists}
  podMetricsEndpoints:
    - port: metrics
      {{- include "hive-speedy.endpoint" . | nindent 6 }}
{{- end }}

{{- if .Values.monitoring.prometheusRule }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "hive-speedy.monitoringMetadata" (list . "alerts") | nindent 2 }}
spec: {{- .Files.Get "files/alerts.yaml" | replace "docs/runbooks.md" .Values.monitoring.runbookUrl | nindent 2 }}
{{- end }}

{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "hive-speedy.labels" . | fromYaml) .Values.monitoring.dashboardLabels | toYaml | nindent 4 }}
data:
  hive-speedy.json: | {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
