# The server's namespace, and two teams whose account `ci` may edit its own namespace alone.
apiVersion: v1
kind: Namespace
metadata: {name: $NS, labels: {scenario: $NS}}
---
apiVersion: v1
kind: Namespace
metadata: {name: $NS-shop, labels: {scenario: $NS}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ci, namespace: $NS-shop}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: ci, namespace: $NS-shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects: [{kind: ServiceAccount, name: ci}]
---
apiVersion: v1
kind: Namespace
metadata: {name: $NS-blog, labels: {scenario: $NS}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: ci, namespace: $NS-blog}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: ci, namespace: $NS-blog}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects: [{kind: ServiceAccount, name: ci}]
