{{- define "hive-speedy.operatorName" -}}
{{ .Release.Name }}-operator
{{- end }}

{{- define "hive-speedy.selector" -}}
app.kubernetes.io/name: hive-speedy
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "hive-speedy.labels" -}}
{{ include "hive-speedy.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}
