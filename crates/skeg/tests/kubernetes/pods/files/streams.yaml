apiVersion: v1
kind: Pod
metadata: {name: talker}
spec:
  volumes: [{name: kept, emptyDir: {}}]
  containers:
    - name: main
      image: "box:$NS"
      args:
        - sh
        - -c
        - |
          test -e /kept/mark || { touch /kept/mark; echo the; echo first; echo run; exit 1; }
          seq 3; sleep 0.2; echo error >&2; sleep 0.2
          head -c 40000 /dev/zero | tr '\0' x; echo
          exec /opt/serve
      readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 1}
      volumeMounts: [{name: kept, mountPath: /kept}]
---
apiVersion: v1
kind: Pod
metadata: {name: listener}
spec:
  restartPolicy: Never
  containers:
    - {name: pipe, image: "box:$NS", stdin: true, stdinOnce: true, args: [sh, -c, "while read it; do echo got $it; done; printf end"]}
    - {name: terminal, image: "box:$NS", stdin: true, tty: true, args: [sh, -c, "read it; tty; echo got $it; sleep 1"]}
