apiVersion: v1
kind: Pod
metadata: {generateName: scheduled-}
spec:
  schedulerName: $NS
  nodeSelector: {scenario: $NS}
  tolerations: [{key: scenario, value: $NS}]
  containers: [{name: main, image: example.com/app:1}]
