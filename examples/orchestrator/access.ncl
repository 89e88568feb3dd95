# A namespace of its own, since whoever can write there can act as the service.
fun settings =>
  let name = "orchestrator" in
  let metadata = { include name, namespace = settings.namespace } in
  let rbac = "rbac.authorization.k8s.io" in
  [
    { apiVersion = "v1", kind = "Namespace", metadata.name = settings.namespace },
    { apiVersion = "v1", kind = "ServiceAccount", include metadata },
  ]
  @ (
    if settings.storage == 'kubernetes then
      [
        {
          apiVersion = "%{rbac}/v1",
          kind = "Role",
          include metadata,
          rules = [
            # The queue.
            { apiGroups = [""], resources = ["secrets"], verbs = ["get", "list", "watch", "create", "update", "delete"] },
            # The choice of the replica that runs it.
            { apiGroups = ["coordination.k8s.io"], resources = ["leases"], verbs = ["get", "create", "update"] },
          ],
        },
        {
          apiVersion = "%{rbac}/v1",
          kind = "RoleBinding",
          include metadata,
          roleRef = { apiGroup = rbac, kind = "Role", include name },
          subjects = [{ kind = "ServiceAccount" } & metadata],
        },
      ]
    else
      []
  )
