# Its deploy goes on until the scenario opens the gate.
resource "kubernetes_manifest" "gated" {
  manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = "gated" } }
  wait {
    fields = { "metadata.annotations.gate" = "open" }
  }
}
