name: a bound pod turns ready, and goes when it is deleted
nodes: [{name: a}]
steps:
- apply:
  - {kind: Pod, metadata: {name: good}, spec: {nodeName: $NS-a, containers: [{readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 1}}]}}
  - {kind: Pod, metadata: {name: bad}, spec: {nodeName: $NS-a, containers: [{image: example.com/never-ready:1}]}}
- stays:
  - {name: good, where: {status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}}
  - {name: bad, where: {status: {phase: Running, conditions: [{type: Ready, status: "False"}]}}}
- delete: {name: good}
- delete: {name: bad}
- expect: [{kind: Pod, count: 0}]
