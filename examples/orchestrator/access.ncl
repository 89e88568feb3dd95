# A namespace of its own, since whoever can write there can act as the service.
let Namespace = import "skeg-k8s/v1/Namespace.ncl" in
let ServiceAccount = import "skeg-k8s/v1/ServiceAccount.ncl" in
let Role = import "skeg-k8s/rbac.authorization.k8s.io/v1/Role.ncl" in
let RoleBinding = import "skeg-k8s/rbac.authorization.k8s.io/v1/RoleBinding.ncl" in
fun settings =>
  let name = "orchestrator" in
  let metadata = { include name, namespace = settings.namespace } in
  [
    { metadata.name = settings.namespace } | Namespace,
    { include metadata } | ServiceAccount,
  ]
  @ (
    if settings.storage == 'kubernetes then
      [
        {
          include metadata,
          rules = [
            # The queue.
            { apiGroups = [""], resources = ["secrets"], verbs = ["get", "list", "watch", "create", "update", "delete"] },
            # The choice of the replica that runs it.
            { apiGroups = ["coordination.k8s.io"], resources = ["leases"], verbs = ["get", "create", "update"] },
          ],
        } | Role,
        {
          include metadata,
          roleRef = { apiGroup = "rbac.authorization.k8s.io", kind = "Role", include name },
          subjects = [{ kind = "ServiceAccount", include name, namespace = settings.namespace }],
        } | RoleBinding,
      ]
    else
      []
  )
