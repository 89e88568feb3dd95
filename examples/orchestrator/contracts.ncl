let matching = fun pattern message =>
  std.contract.from_validator (fun value =>
    if std.is_string value && std.string.is_match pattern value then 'Ok else 'Error { include message }
  )
in
let Quantity = matching m%"^\d+(\.\d+)?(m|[KMGT]i)?$"% "expected a quantity, such as 500m or 2Gi" in
let PinnedImage = matching m%":v?\d[\w.-]*$|@sha256:[0-9a-f]{64}$"% "expected an image with a version or a digest" in
let AccountName = matching m%"^[a-z0-9-]+/[a-z0-9.-]+$"% "expected a namespace and a name, such as shop/ci" in
let Nullable = fun Contract =>
  std.contract.custom (fun label value => if value == null then 'Ok null else std.contract.check Contract label value)
in

let Callers = {
  users | Array String | default = [],
  # All of a user's groups are passed on, so each must be here.
  groups | Array String | default = [],
  service_accounts | Array AccountName | default = [],
}
in

# The other stores belong to one process: a second replica would keep a queue of its own.
let ReplicasFor = fun storage =>
  std.contract.from_validator (fun replicas =>
    if replicas <= 1 || storage == 'kubernetes then
      'Ok
    else
      'Error { message = "only the `kubernetes` storage can be shared by several replicas" }
  )
in
{
  Settings = {
    namespace | String | default = "orchestrator",
    image | PinnedImage | default = (import "common.ncl").packed_image,
    user | std.number.Nat | default = 1000,
    log_level | [| 'error, 'warn, 'info, 'debug |] | default = 'info,
    service_type | [| 'ClusterIP, 'NodePort, 'LoadBalancer |] | default = 'ClusterIP,
    # Of the type kubernetes.io/tls, in the server's namespace.
    tls_secret | Nullable String | default = null,

    storage | [| 'filesystem, 'memory, 'kubernetes |],
    claim_size | Quantity | default = "1Gi",
    replicas | std.number.Nat | ReplicasFor storage,
    concurrent_tasks | std.number.PosNat,
    batch_parallel_limit | std.number.PosNat,
    cpu | Quantity,
    memory | Quantity,
    memory_limit | Quantity | default = "1Gi",

    # In solo mode, tasks have the server's own rights: this ClusterRole, in these namespaces or everywhere.
    rights
      | {
        role | String | default = "edit",
        namespaces | Array String | default = ["default"],
        everywhere | Bool | default = false,
      }
      | default
      = {},

    # In the other modes, whom the server may act as. With null, anyone.
    callers | Nullable Callers | default = null,
    # The keys under `extra` in `kubectl auth whoami`, beyond those that Kubernetes itself gives.
    extra_keys | Array String | default = [],
  },
}
