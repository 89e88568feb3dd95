apiVersion: v1
kind: Pod
metadata: {name: once}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  containers:
    - {name: a-fine, image: "box:$NS", args: [sh, -c, printf done >/dev/termination-log]}
    - name: b-failed
      image: "box:$NS"
      terminationMessagePath: /tmp/why
      securityContext: {runAsUser: 101}
      args: [sh, -c, printf broken >/tmp/why; exit 42]
    - {name: c-logged, image: "box:$NS", terminationMessagePolicy: FallbackToLogsOnError, args: [sh, -c, echo oops; exit 3]}
    - {name: d-wordy, image: "box:$NS", args: [sh, -c, "{ seq 5000; echo end; } >/dev/termination-log"]}
    - {name: e-missing, image: "box:$NS", command: [missing]}
    - {name: f-forbidden, image: "box:$NS", command: [/etc/passwd]}
    - {name: g-formless, image: "box:$NS", command: [/opt/headless.txt]}
    - {name: h-rude, image: "box:$NS", args: [sleep, "600"], lifecycle: {postStart: {exec: {command: ["false"]}}}}
---
apiVersion: v1
kind: Pod
metadata: {name: looping}
spec:
  containers: [{name: main, image: "box:$NS", args: [sh, -c, exit 7]}]
---
apiVersion: v1
kind: Pod
metadata: {name: retried}
spec:
  restartPolicy: OnFailure
  volumes: [{name: kept, emptyDir: {}}]
  containers:
    - name: main
      image: "box:$NS"
      args: [sh, -c, "test ! -e /tmp/mark && test -e /kept/mark || { touch /tmp/mark /kept/mark; exit 1; }"]
      volumeMounts: [{name: kept, mountPath: /kept}]
---
apiVersion: v1
kind: Pod
metadata: {name: stopped, finalizers: [example.com/keep]}
spec:
  terminationGracePeriodSeconds: 5
  containers:
    - {name: a-deaf, image: "box:$NS", args: [sleep, "600"]}
    - {name: b-slow, image: "box:$NS", args: [sh, -c, "trap 'sleep 1; exit 5' TERM; sleep 600 & wait"]}
    - name: c-called
      image: "box:$NS"
      args:
        - sh
        - -c
        - |
          trap 'grep -o "url:.*" /tmp/calls >/dev/termination-log; exit 0' TERM
          httpd -f -vv -p 8080 2>/tmp/calls & wait
      lifecycle: {preStop: {httpGet: {port: 8080, path: /goodbye}}}
    - {name: d-drowsy, image: "box:$NS", args: [sh, -c, "trap 'exit 6' TERM; sleep 600 & wait"], lifecycle: {preStop: {sleep: {seconds: 2}}}}
    - name: e-hung
      image: "box:$NS"
      args: [sh, -c, "trap 'exit 8' TERM; sleep 600 & wait"]
      lifecycle: {preStop: {exec: {command: [sleep, "600"]}}}
---
apiVersion: v1
kind: Pod
metadata: {name: greeted, finalizers: [example.com/keep]}
spec:
  terminationGracePeriodSeconds: 60
  containers:
    - name: main
      image: "box:$NS"
      args: [sh, -c, "trap 'exit 6' TERM; sleep 600 & wait"]
      lifecycle: {postStart: {sleep: {seconds: 15}}}
