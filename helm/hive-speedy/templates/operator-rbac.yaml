{{- $name := include "hive-speedy.operatorName" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hive-speedy.labels" . | nindent 4 }}
{{- /* A Role in each watched namespace; "" stands for the whole cluster. */}}
{{- range $namespace := .Values.watchNamespaces | default (list "") }}
{{- $kind := empty $namespace | ternary "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $name }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "hive-speedy.labels" $ | nindent 4 }}
rules:
  - apiGroups: [hivespeedy.dev]
    resources: [hivespeedytables]
    verbs: [get, list, watch, patch] # patch is for its finalizer
  - apiGroups: [hivespeedy.dev]
    resources: [hivespeedytables/status]
    verbs: [patch]
  - apiGroups: [flink.apache.org]
    resources: [flinkdeployments]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [configmaps, services]
    verbs: [get, list, watch, create, patch, delete]
  # Also when policies are turned off, to delete those from before.
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, patch, delete]
  {{- if include "hive-speedy.networkPolicy" $ }}
  # To find the Flink operator and Prometheus,
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets]
    verbs: [list, watch]
  # and to ask whether what looks like the Flink operator has its rights.
  - apiGroups: [authorization.k8s.io]
    resources: [localsubjectaccessreviews]
    verbs: [create]
  {{- end }}
  # A pod's status says why it does not run, and names a missing Secret. No Secret is ever read.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $name }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "hive-speedy.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ $.Release.Namespace | quote }}}
{{- end }}
{{- /* Only where the jobs' own service account may do the same. */}}
{{- range $namespace := .Values.jobNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}-check
  namespace: {{ quote $namespace }}
  labels: {{- include "hive-speedy.labels" $ | nindent 4 }}
rules:
  # A pod checks a table's expressions with the user's jars, before the jobs get them.
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}-check
  namespace: {{ quote $namespace }}
  labels: {{- include "hive-speedy.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}-check}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ $.Release.Namespace | quote }}}
{{- end }}
