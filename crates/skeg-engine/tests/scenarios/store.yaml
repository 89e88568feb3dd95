name: a finalizer holds a deleted object
steps:
- apply: [{kind: ConfigMap, metadata: {name: held, finalizers: [example.com/hold]}}]
- delete: {kind: ConfigMap, name: held}
- stays: [{kind: ConfigMap, name: held, where: {metadata: {deletionTimestamp: ~T}}}]
- patch: {kind: ConfigMap, name: held, with: {metadata: {finalizers: null}}}
- expect: [{kind: ConfigMap, name: held, count: 0}]
