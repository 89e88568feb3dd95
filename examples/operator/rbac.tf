resource "kubectl_manifest" "account" {
  count = var.enabled ? 1 : 0

  yaml_body = <<-YAML
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: ${local.name}
      namespace: ${kubectl_manifest.namespace[0].name}
  YAML
}

resource "kubectl_manifest" "cluster_role" {
  count = var.enabled ? 1 : 0

  yaml_body = <<-YAML
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: ${local.name}
    rules:
      - apiGroups: [caching.example.com]
        resources: [caches]
        verbs: [get, watch]
      - apiGroups: [caching.example.com]
        resources: [caches/status]
        verbs: [patch]
      - apiGroups: [apps]
        resources: [statefulsets]
        verbs: [watch, create, patch]
      - apiGroups: [""]
        resources: [services]
        verbs: [create, patch]
  YAML
}

resource "kubectl_manifest" "cluster_binding" {
  count = var.enabled ? 1 : 0

  yaml_body = <<-YAML
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: ${local.name}
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: ${kubectl_manifest.cluster_role[0].name}
    subjects:
      - kind: ServiceAccount
        name: ${kubectl_manifest.account[0].name}
        namespace: ${var.namespace}
  YAML
}

# `create` cannot be limited to a name; the other verbs reach only the operator's own Lease.
resource "kubectl_manifest" "election_role" {
  count = var.enabled ? 1 : 0

  yaml_body = <<-YAML
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: ${local.name}-election
      namespace: ${kubectl_manifest.namespace[0].name}
    rules:
      - apiGroups: [coordination.k8s.io]
        resources: [leases]
        verbs: [create]
      - apiGroups: [coordination.k8s.io]
        resources: [leases]
        resourceNames: [${local.name}]
        verbs: [get, update]
  YAML
}

resource "kubectl_manifest" "election_binding" {
  count = var.enabled ? 1 : 0

  yaml_body = <<-YAML
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: ${local.name}-election
      namespace: ${var.namespace}
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: ${kubectl_manifest.election_role[0].name}
    subjects:
      - kind: ServiceAccount
        name: ${kubectl_manifest.account[0].name}
        namespace: ${var.namespace}
  YAML
}
