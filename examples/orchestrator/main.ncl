# `skeg serve` in its four modes. Choose one with `--var mode=solo`, `multiuser`, `cicd` or `enterprise`.
# The contracts under skeg-k8s/ are built in. Run `skeg contracts` here to let your editor see them too.
let { Settings } = import "contracts.ncl" in
let modes = import "modes.ncl" in
{
  mode | [| 'solo, 'multiuser, 'cicd, 'enterprise |] | not_exported | default = 'solo,

  # Each can be set by itself, as in `--var settings.log_level=debug`.
  settings | Settings | not_exported = modes."%{std.to_string mode}",

  objects = [
    (import "access.ncl") mode settings,
    (import "workload.ncl") mode settings,
  ],
}
