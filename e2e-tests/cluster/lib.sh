# shellcheck shell=bash
# shellcheck disable=SC2034
# Settings and functions that the cluster's scripts share.
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib.sh"

HERE=$ROOT/e2e-tests/cluster
WORK=$(realpath -m "${SPEEDY_CLUSTER_WORK:-$SPEEDY_TOOLS/cluster}")
export SPEEDY_CLUSTER_WORK=$WORK
STATE=$WORK/state                               # all that one cluster writes; the next one empties it
NAME=speedy-$(cksum <<<"$WORK" | cut -d' ' -f1) # of the network namespace and of the pods' parent cgroup

FLINK_VERSION=$(sed -n 's|.*<flink.version>\(.*\)</flink.version>.*|\1|p' "$ROOT/pom.xml")
FLINK_SCRIPTS_VERSION=1.20.0
COREDNS_VERSION=1.8.4

# These addresses exist only inside the network namespace.
NODE_IP=10.250.0.1 POD_CIDR=10.250.0.0/24 SERVICE_CIDR=10.251.0.0/24 API_SERVICE_IP=10.251.0.1
export SPEEDY_S3_ENDPOINT=http://$NODE_IP:9000 SPEEDY_KINESIS_ENDPOINT=http://$NODE_IP:4567

# The keys are those that Surefire gives every test.
export AWS_ACCESS_KEY_ID=test-access AWS_SECRET_ACCESS_KEY=test-secret AWS_EC2_METADATA_DISABLED=true
unset AWS_SESSION_TOKEN AWS_PROFILE
export KUBECONFIG=$STATE/kubeconfig KUBECACHEDIR=$STATE/kubecache

# Kubernetes' programs must match each other, so the pinned ones go before any on PATH.
PATH=$SPEEDY_TOOLS/kubernetes-server-$KUBERNETES_VERSION/bin:$SPEEDY_TOOLS/kubernetes-client-$KUBERNETES_VERSION/bin:$PATH
export PATH=$SPEEDY_TOOLS/coredns-$COREDNS_VERSION/bin:$PATH:$SPEEDY_TOOLS/bin:/usr/sbin:/sbin

# Not `ip netns exec`, which remounts /sys and so hides the cgroups.
in_net() { nsenter --net="/run/netns/$NAME" "$@"; }
in_node() { nsenter --target "$(node_pid)" --mount --net --pid "$@"; }
kube() { in_net kubectl "$@"; }

exists() { [[ -e /run/netns/$NAME ]]; }
load_image() { in_node ctr --namespace k8s.io images import - <"$1" >/dev/null; }

# Prints the pid of the node's first process. Its start time guards against a reused pid.
node_pid() {
  local pid started
  [[ -f $STATE/node.pid ]] && read -r pid started <"$STATE/node.pid" &&
    [[ $(cut -d' ' -f22 "/proc/$pid/stat" 2>/dev/null) == "$started" ]] && echo "$pid"
}

# Prints the root of each cgroup hierarchy: several with cgroup v1, one with v2.
cgroup_roots() { findmnt --list --noheadings --types cgroup,cgroup2 --output TARGET | grep '^/sys/fs/cgroup'; }

# wait_for SECONDS COMMAND...
wait_for() {
  local end=$((SECONDS + $1))
  shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < end)) || die "Timed out waiting for: $*. See $STATE/log."
    sleep 1
  done
}
