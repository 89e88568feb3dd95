name: events say who did what
nodes: [{name: a}]
steps:
- apply: [{kind: Deployment, metadata: {name: web}}]
- expect:
  - {kind: Event, where: {type: Normal, reason: ScalingReplicaSet, message: ~from 0 to 1, source: {component: deployment-controller}}}
  - {kind: Event, where: {reason: SuccessfulCreate, message: "~Created pod: web-", source: {component: replicaset-controller}}}
  - {kind: Event, where: {reason: Scheduled, reportingComponent: default-scheduler}}
---
name: the root certificate is put back
steps:
- expect: [{kind: ConfigMap, name: kube-root-ca.crt}]
- patch: {kind: ConfigMap, name: kube-root-ca.crt, with: {data: {ca.crt: other}}}
- expect: [{kind: ConfigMap, where: {data: {ca.crt: ~BEGIN CERTIFICATE}}}]
