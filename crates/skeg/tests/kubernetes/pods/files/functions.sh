#!/usr/bin/env bash

# pack NAME PROGRAM [OPTIONS]: the image NAME:$NS, with busybox's commands, in the scenario's cluster.
pack() {
  if [ ! -d image/bin ]; then
    mkdir image/bin
    for applet in $(busybox --list | grep -vx busybox); do ln -s busybox "image/bin/$applet"; done
    cp "$(command -v busybox)" image/bin/
    chmod +x image/opt/*
  fi
  local archive=() folders=(--add image/bin:/bin --add image/opt:/opt)
  folders+=(--add image/etc/passwd:/etc/passwd --add image/etc/group:/etc/group)
  [ "$STAGE" != lab ] || archive=(--output "$1.tar")
  quietly skeg local image pack "$2" --tag "$1:$NS" "${folders[@]}" "${archive[@]}" "${@:3}" || return
  [ "$STAGE" != lab ] || quietly flock "$LAB_DIR" "$LAB/cluster" import "$1.tar"
}

create() { kubectl create -f "$1.yaml" >/dev/null; }

ready() { kubectl wait --for condition=Ready --timeout 100s "${@/#/pod/}" >/dev/null; }

# inside POD[/CONTAINER] SCRIPT
inside() {
  local container=${1#"${1%/*}"}
  kubectl exec --quiet "${1%/*}" --container "${container#/}" -- sh -c "exec 2>&1; $2"
}

# statuses POD FILTER: a line for each of its containers, init containers first.
statuses() {
  kubectl get pod "$1" -o json |
    jq -r ".status | (.initContainerStatuses + .containerStatuses)[] | [.name, $2 | values | tostring] | join(\" \")"
}

# warnings OBJECT
warnings() { kubectl get events --field-selector "involvedObject.name=$1,type=Warning" -o json | jq -r '.items[].message'; }

# A kubelet renews a pod's volumes once a minute, or when the pod changes.
hurry() { [ "$STAGE" != lab ] || kubectl annotate --overwrite pod "$1" "hurry=$RANDOM" >/dev/null; }

# A key and a certificate for a Service, as the Secret `tls`.
certify() {
  quietly openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj "/CN=$1" \
    -addext "subjectAltName=DNS:$1.$NS.svc" -keyout tls.key -out tls.crt
  kubectl create secret tls tls --cert tls.crt --key tls.key >/dev/null
}

daemon() { skeg local status -o json | jq .pid; }

shim() { pgrep --full "^$SKEG_HOME/.*skeg-shim" --oldest; }

# revive ID: kills that daemon, and starts the next while it is still dying.
revive() { kill -KILL "$1" && start && quietly kubectl get --raw /readyz; }

# The processes of the scenario's containers that run /opt/idle with this word.
idlers() { pgrep --full "^/bin/sh /opt/idle $1 $NS\$"; }

# The cgroups that the local cluster has made for itself.
cgroups() { jq -r '.covers[][0]' "$(find "$SKEG_HOME" -maxdepth 3 -name cgroups.json)"; }

# free_ports COUNT: different ones that a node port can be. Other scenarios' clusters publish theirs on this machine too.
free_ports() { shuf -i 30000-32767 | grep -vxF -f <(ss -Htan | awk '{ sub(/.*:/, "", $4); print $4 }') | sed -n "1,$1p"; }

# isolated SCRIPT: runs it in the network namespace of the background program `network`.
isolated() { nsenter --target "$(<network.pid)" --net bash -o pipefail -c "$1"; }

# push ARCHIVE REPOSITORY: to the registry at 127.0.0.1:5000, with the tag 1.
push() {
  local api=http://127.0.0.1:5000/v2/$2 curl=(curl --silent --show-error --fail --user name:secret) blob place
  mkdir archive && tar -C archive -xf "$1"
  for blob in archive/blobs/sha256/*; do
    place=$("${curl[@]}" -X POST -w '%header{location}' "$api/blobs/uploads/")
    "${curl[@]}" -T "$blob" "$place&digest=sha256:${blob##*/}"
  done
  "${curl[@]}" -H "Content-Type: $(jq -r '.manifests[0].mediaType' archive/index.json)" \
    -T "archive/blobs/$(jq -r '.manifests[0].digest | sub(":"; "/")' archive/index.json)" "$api/manifests/1"
}
