# shellcheck shell=bash
# What the project's scripts share. Sourced; runs on macOS's Bash 3.2 too.

ROOT=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
SPEEDY_TOOLS=${SPEEDY_TOOLS:-$ROOT/.tools}
[[ $SPEEDY_TOOLS == /* ]] || SPEEDY_TOOLS=$PWD/$SPEEDY_TOOLS
export SPEEDY_TOOLS
# shellcheck disable=SC2034
KUBERNETES_VERSION=1.34.3

say() { printf '%s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }
sha256() { if have sha256sum; then sha256sum "$@"; else shasum -a 256 "$@"; fi; }
# The first value in the file. A profile further down may set another.
pom_property() { sed -n "/<$1>/{s|.*<$1>\(.*\)</$1>.*|\1|p;q;}" "$ROOT/pom.xml"; }
jdk_home() { dirname "$(dirname "$(realpath "$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}javac")")")"; }

# lock FILE: waits for the lock, and holds it until the (sub)shell ends or is killed.
# A program that may outlive that shell must be started with 9>&-.
lock() {
  mkdir -p "$(dirname "$1")"
  exec 9>>"$1"
  if have flock; then
    flock 9
  else
    perl -MFcntl=:flock -e 'flock(STDOUT, LOCK_EX) or die "cannot lock: $!\n"' >&9
  fi
}

require_jdk_and_maven() {
  local javac=${JAVA_HOME:+$JAVA_HOME/bin/}javac version
  if ! version=$("$javac" -version 2>&1); then
    [[ -z ${JAVA_HOME:-} ]] || die "JAVA_HOME is $JAVA_HOME, which holds no JDK. Point it at a JDK, 17 or newer."
    die "No JDK found. Install one, 17 or newer (apt-get install openjdk-17-jdk-headless, brew install openjdk@17)."
  fi
  if [[ $version =~ javac\ ([0-9]+)[^[:space:]]* ]] && ((BASH_REMATCH[1] < 17)); then
    die "Found ${BASH_REMATCH[0]}, but 17 or newer is needed. Install a newer JDK, or point JAVA_HOME at one."
  fi
  have mvn || die "Maven is not on PATH. Install it (apt-get install maven, brew install maven)."
}

# Runs Maven on the project. Java reads file names in the locale's character set, which is often ASCII.
maven() (
  cd "$ROOT" || exit
  [[ $(locale charmap 2>&1) == UTF-8 ]] || export LC_ALL=C.UTF-8
  exec mvn --batch-mode --no-transfer-progress "$@" 9>&-
)

# conda_env NAME ARGUMENT...: makes the environment $SPEEDY_TOOLS/NAME from conda-forge, unless it is there.
conda_env() {
  local folder=$SPEEDY_TOOLS/$1 client
  shift
  [[ -f $folder/.complete ]] && return
  for client in micromamba mamba conda; do
    have "$client" || continue
    say "Getting $(basename "$folder") from conda-forge"
    rm -rf "$folder"
    if ! "$client" create --yes --prefix "$folder" --override-channels --channel conda-forge "$@" \
      >"$folder.log" 2>&1 9>&-; then
      say "That failed; see $folder.log"
      return 1
    fi
    touch "$folder/.complete"
    return
  done
  return 1
}
