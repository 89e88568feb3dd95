# The server's account, with no right that its mode does not use.
let Namespace = import "skeg-k8s/v1/Namespace.ncl" in
let ServiceAccount = import "skeg-k8s/v1/ServiceAccount.ncl" in
let Role = import "skeg-k8s/rbac.authorization.k8s.io/v1/Role.ncl" in
let RoleBinding = import "skeg-k8s/rbac.authorization.k8s.io/v1/RoleBinding.ncl" in
let ClusterRole = import "skeg-k8s/rbac.authorization.k8s.io/v1/ClusterRole.ncl" in
let ClusterRoleBinding = import "skeg-k8s/rbac.authorization.k8s.io/v1/ClusterRoleBinding.ncl" in
let { name, token_secret, when, .. } = import "common.ncl" in
fun mode settings =>
  let own = { include name, namespace = settings.namespace } in
  # Several servers can share a cluster, so what is outside a server's namespace is named after it.
  let outside = fun purpose => { name = "skeg-%{settings.namespace}-%{purpose}" } in

  let rule = fun group resources verbs => { apiGroups = [group], include [resources, verbs] } in
  # A rule with an empty list of names would hold for every name.
  let only = fun names rule => when (names != []) [rule & { resourceNames = std.array.dedup names }] in
  let bind = fun place role_kind role =>
    let binding = {
      metadata = place & { annotations."skeg.dev/replace" = "if-needed" },
      roleRef = { apiGroup = "rbac.authorization.k8s.io", kind = role_kind, name = role },
      subjects = [own & { kind = "ServiceAccount" }],
    }
    in
    if std.record.has_field "namespace" place then binding | RoleBinding else binding | ClusterRoleBinding
  in
  let grant = fun metadata rules =>
    if std.record.has_field "namespace" metadata then
      [{ include [metadata, rules] } | Role, bind metadata "Role" metadata.name]
    else
      [{ include [metadata, rules] } | ClusterRole, bind metadata "ClusterRole" metadata.name]
  in

  # Kubernetes cannot narrow `create` to a name.
  let token = [rule "" ["secrets"] ["create"]] @ only [token_secret] (rule "" ["secrets"] ["get"]) in
  let queue =
    let leases = rule "coordination.k8s.io" ["leases"] in
    [rule "" ["secrets"] ["get", "list", "watch", "create", "patch", "delete"], leases ["create"]]
    @ only ["skeg-orchestrator"] (leases ["list", "watch", "patch", "delete"])
  in
  let at_home = when (mode == 'solo) token @ when (settings.storage == 'kubernetes) queue in

  let deploying =
    let { role, namespaces, everywhere } = settings.rights in
    (if everywhere then [{}] else std.array.map (fun it => { namespace = it }) namespaces)
    |> std.array.map (fun place => bind (outside "deploys" & place) "ClusterRole" role)
  in

  # What a rehearsal reads beyond the namespace of its release. Without it, each verdict is `unknown`.
  let rehearsing =
    let list = fun group resources => rule group resources ["list"] in
    grant
      (outside "rehearses")
      [
        list "" ["namespaces", "nodes", "pods", "persistentvolumes"],
        list "scheduling.k8s.io" ["priorityclasses"],
        list "node.k8s.io" ["runtimeclasses"],
        list "admissionregistration.k8s.io" ["mutatingwebhookconfigurations", "validatingwebhookconfigurations"],
        list "storage.k8s.io" ["storageclasses", "csidrivers", "csinodes"],
      ]
  in

  let impersonate = fun resources => rule "" resources ["impersonate"] in
  let reviewing =
    let extras =
      ["credential-id", "pod-name", "pod-uid", "node-name", "node-uid"]
      |> std.array.map (fun key => "authentication.kubernetes.io/%{key}")
      |> std.array.concat settings.extra_keys
      |> std.array.map (fun key => "userextras/%{key}")
    in
    let authentication = rule "authentication.k8s.io" in
    [authentication ["tokenreviews"] ["create"], authentication (["uids"] @ extras) ["impersonate"]]
  in
  let acting_as_anyone = grant (outside "callers") (reviewing @ [impersonate ["users", "groups", "serviceaccounts"]]) in
  let acting_as = fun { users, groups, service_accounts } =>
    let accounts = std.array.map (std.string.split "/") service_accounts in
    let homes = accounts |> std.array.map std.array.first |> std.array.dedup in
    let implied_groups =
      ["system:authenticated"]
      @ when (homes != []) ["system:serviceaccounts"]
      @ std.array.map (fun home => "system:serviceaccounts:%{home}") homes
    in
    let grant_in = fun home =>
      let names = accounts |> std.array.filter (fun it => std.array.first it == home) |> std.array.map std.array.last in
      grant (outside "callers" & { namespace = home }) (only names (impersonate ["serviceaccounts"]))
    in
    let listed = only users (impersonate ["users"]) @ only (groups @ implied_groups) (impersonate ["groups"]) in
    grant (outside "callers") (reviewing @ listed) @ std.array.flat_map grant_in homes
  in

  [
    # Its own, since whoever can write there can act as the server.
    { metadata.name = settings.namespace } | Namespace,
    { metadata = own } | ServiceAccount,
  ]
  @ when (at_home != []) (grant own at_home)
  @ when (mode == 'solo) (deploying @ rehearsing)
  @ when (mode != 'solo) (if settings.callers == null then acting_as_anyone else acting_as settings.callers)
