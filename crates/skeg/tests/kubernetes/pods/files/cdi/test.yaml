cdiVersion: 0.6.0
kind: example.com/test
containerEdits: {env: [DRIVER=1]}
devices:
  - name: first
    containerEdits: {env: [DEVICE=first], deviceNodes: [{path: /dev/test0, hostPath: /dev/zero}]}
