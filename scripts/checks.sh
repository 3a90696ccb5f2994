# shellcheck shell=bash
# What check-release and check-clone share.
# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# Sets SCRATCH to a new folder outside the checkout, with a space in its name. It goes when the script ends.
make_scratch() {
  SCRATCH=$(mktemp -d "${TMPDIR:-/tmp}/speedy check.XXXXXX")
  trap 'rm -rf "$SCRATCH"' EXIT
}

# run_demo COMMAND...: fails unless the demo finds its table whole, and neither it nor the JVM warns of anything.
run_demo() {
  local log=$SCRATCH/demo.log
  if ! (cd "$SCRATCH" && "$@" demo --dir demo) >"$log" 2>&1 || ! grep -q ' is whole: ' "$log" || grep -qi warn "$log"; then
    cat "$log" >&2
    die "The demo failed, or warned."
  fi
  rm -rf "$SCRATCH/demo"
}
