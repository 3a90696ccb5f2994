apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
kubeadmConfigPatches:
  - |
    kind: KubeletConfiguration
    # CPU limits do not throttle, so pods can ask for 0.1 CPU and still start quickly.
    cpuCFSQuota: false
