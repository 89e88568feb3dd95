#!/usr/bin/env bash

# serve MODE [OPTIONS]: deploys the example to the scenario's namespace, and leaves its address in `url`.
serve() {
  local target=() host=127.0.0.1
  [ "$STAGE" != lab ] || target=(--context lab) host=10.244.0.1
  up "$LAB/../examples/orchestrator" "${target[@]}" --var "mode=$1" --var "settings.namespace=$NS" \
    --var settings.service_type=NodePort "${@:2}" &&
    kubectl get service orchestrator -o json | jq -r ".spec.ports[0] | \"\(.appProtocol)://$host:\(.nodePort)\"" >url
}

# The local cluster packs the image by itself.
provide_image() {
  [ "$STAGE" = lab ] || return 0
  quietly skeg local image pack skeg --tag example.com/orchestrator:0.1.0 --user 1000 --output image.tar -- serve &&
    quietly flock "$LAB_DIR" "$LAB/cluster" import image.tar
}

# For both addresses of `serve`, as the Secret `tls`.
certify() {
  quietly openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=orchestrator \
    -addext subjectAltName=IP:127.0.0.1,IP:10.244.0.1 -addext basicConstraints=CA:FALSE \
    -keyout tls.key -out tls.crt
  kubectl create secret tls tls --cert tls.crt --key tls.key >/dev/null
}

# Runs a program where the node's ports can be reached.
beside() { if [ "$STAGE" = lab ]; then "$LAB/cluster" exec "$@"; else "$@"; fi; }

# as CALLER ARGUMENTS: skeg through the server, with that token and no other credentials.
as() {
  local trust=()
  [ ! -f tls.crt ] || trust=(--certificate-authority tls.crt)
  KUBECONFIG='' SKEG_HOME=$HOME/nowhere beside "$SKEG" "${@:2}" --server "$(<url)" --token-file "$1.token" "${trust[@]}"
}

# deploy TEAM RELEASE FILE [OPTIONS]: to the team's own namespace.
deploy() { quietly as "$1" up "$3" --yes --namespace "$NS-$1" --release "$2" "${@:4}"; }

# ask CALLER PATH [OPTIONS]: the API itself.
ask() { CURL_CA_BUNDLE=tls.crt beside curl -sS --max-time 30 --oauth2-bearer "$(<"$1.token")" "$(<url)$2" "${@:3}"; }

# tasks CALLER FILTER: of all that they see, oldest first.
tasks() { ask "$1" '/tasks?limit=500' --fail | jq -r ".items | reverse | $2"; }

tally() { sort | uniq -c; }

pods() { kubectl get pods --selector app.kubernetes.io/name=orchestrator -o name | cut -d/ -f2; }

leader() { kubectl get lease skeg-orchestrator -o 'jsonpath={.spec.holderIdentity}' | cut -d' ' -f1; }

# process POD
process() {
  for id in $(pgrep --full '^/usr/local/bin/skeg serve$'); do
    if grep -qsxzF "POD_NAME=$1" "/proc/$id/environ"; then echo "$id" && return; fi
  done
  echo "no server runs in the pod $1" >&2 && return 1
}

# How the kernel holds a pod's server.
confinement() {
  local id
  id=$(process "$1")
  grep -E '^(Uid|CapEff|CapBnd|NoNewPrivs):' "/proc/$id/status"
  awk '$5 == "/" { print "Root:", substr($6, 1, 2) }' "/proc/$id/mountinfo"
}

# keep_deploying TEAM RELEASE: until there is a file `enough`. It leaves the number of deploys in RELEASE.count.
keep_deploying() {
  for count in {1..500}; do
    deploy "$1" "$2" note.ncl --var "name=$2" --var "text=$count" || return
    echo "$count" >"$2.count"
    [ ! -e enough ] || return 0
    # It shares the machine with other scenarios.
    sleep 0.5
  done
}

# What follows is for the releases of orders.jq.

steps() { kubectl get configmaps --namespace "$NS-shop" --selector steps -o json | jq -r '.items[].data.step' | tally; }

open() { kubectl annotate configmaps --namespace "$NS-shop" --selector steps "gate-$1=open" >/dev/null; }

# within POD COMMAND: in that pod's network.
within() { nsenter --target "$(process "$1")" --net "${@:2}"; }

# The seconds from the time in `fault` until a replica took up a task that had been started before.
resumed() {
  kubectl logs --selector app.kubernetes.io/name=orchestrator --tail -1 | jq -es --argjson fault "$(<fault)" '
    map(select(.message == "started" and .attempt > 1) | .timestamp)
    | map((.[:19] + "Z" | fromdate) + ("0" + .[19:-1] | tonumber) - $fault | select(. > 0)) | min'
}

# Lines of a release and something else, in order for each release, with repeats left out.
by_release() { sort --stable --key 1,1 | uniq; }

# changes RESOURCE LABEL: the team's objects, at each write from the version in `since` on.
changes() {
  kubectl get --raw "/api/v1/namespaces/$NS-shop/$1?watch=1&labelSelector=$2&resourceVersion=$(<since)" 2>&1
}
