#!/usr/bin/env bash
# Read before every command of a scenario.

# $AS_USER has more options for lab/as-user.
skeg() {
  # shellcheck disable=SC2086
  if [ "$STAGE" = user ]; then "$LAB/as-user" ${AS_USER:-} "$SKEG" "$@"; else "$SKEG" "$@"; fi
}

# quietly COMMAND...: shows what it said, on either stream, only if it fails.
quietly() {
  local said
  said=$("$@" 2>&1) || { printf '%s: exit %s\n%s\n' "$*" $? "$said" >&2 && return 1; }
}

# Starts the local cluster, or gives it new options, and points kubectl at it.
start() {
  quietly skeg local start "$@" || return
  cp "$(skeg local kubeconfig)" "$KUBECONFIG"
  kubectl config set-context --current --namespace "$NS" >/dev/null
}

begin() {
  case $STAGE in
  simulated) start --simulate ;;
  root) start --offline ;;
  user) chown -R nobody: . && start --offline ;;
  esac
}

end() {
  local kinds=namespaces,nodes,crds,clusterroles,clusterrolebindings,priorityclasses,mutatingwebhookconfigurations
  if [ "$STAGE" = lab ]; then
    kubectl delete "$kinds" --selector "scenario=$NS" --wait=false
  else
    skeg local reset --yes
  fi
}

# Has skeg deploy to the scenario's namespace, and keeps what it said in up.log.
up() { skeg up --yes --namespace "$NS" --timeout 100s "$@" >up.log 2>&1 || { cat up.log && return 1; }; }

# crash ID...: returns once every thread of those processes has ended.
crash() {
  kill -KILL "$@" || return
  for id; do while grep -qs '^State:\s*[^Z[:space:]]' "/proc/$id"/task/*/status; do sleep 0.01; done; done
}

# shellcheck source=/dev/null
[ ! -f "$HOME/functions.sh" ] || source "$HOME/functions.sh"
