let matching = fun pattern message =>
  std.contract.from_validator (fun value =>
    if std.is_string value && std.string.is_match pattern value then 'Ok else 'Error { include message }
  )
in
let Quantity = matching m%"^\d+(\.\d+)?(m|[KMGT]i)?$"% "expected a quantity, such as 500m or 2Gi" in
let PinnedImage = matching m%":v?\d[\w.-]*$|@sha256:[0-9a-f]{64}$"% "expected an image with a version or a digest" in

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
    image | PinnedImage | default = "example.com/orchestrator:0.1.0",
    log_level | [| 'error, 'warn, 'info, 'debug |] | default = 'info,
    storage | [| 'filesystem, 'memory, 'kubernetes |],
    claim_size | Quantity | default = "1Gi",
    replicas | std.number.Nat | ReplicasFor storage,
    concurrent_tasks | std.number.PosNat,
    parallel_batches | std.number.PosNat,
    cpu | Quantity,
    memory | Quantity,
  },
}
