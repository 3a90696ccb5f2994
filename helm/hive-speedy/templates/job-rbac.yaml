{{- $name := .Values.jobServiceAccount.name | quote }}
{{- range $namespace := .Values.jobNamespaces }}
{{- if and $.Values.watchNamespaces (not (has $namespace $.Values.watchNamespaces)) }}
{{- fail (printf "jobNamespaces names %q, which the operator would not watch. Add it to watchNamespaces, or set jobNamespaces to the namespaces where tables run." $namespace) }}
{{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote $namespace }}
  labels: {{- include "hive-speedy.labels" $ | nindent 4 }}
  {{- with $.Values.jobServiceAccount.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: {{ quote $namespace }}
  labels: {{- include "hive-speedy.labels" $ | nindent 4 }}
rules:
  # A JobManager starts its own TaskManagers,
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, delete]
  # makes its Deployment their owner,
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments/finalizers]
    verbs: [update]
  # and keeps its leader lock and the names of its checkpoints in ConfigMaps.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  namespace: {{ quote $namespace }}
  labels: {{- include "hive-speedy.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote $namespace }}}
{{- end }}
