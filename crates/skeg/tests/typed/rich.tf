# With the files named like it: each typed resource with much of what it takes.

locals {
  labels    = { app = "rich", tier = "web" }
  zones     = ["north", "east", "south", "west", "east"]
  authority = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
}

resource "kubernetes_namespace_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  timeouts { delete = "1m" }
}

resource "kubernetes_config_map_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  immutable   = true
  data        = { port = 80, debug = false, empty = "", absent = null }
  binary_data = { blob = "AAEC" }
}

resource "kubernetes_secret_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  type        = "kubernetes.io/basic-auth"
  immutable   = false
  data        = { username = "shopkeeper", password = "correct horse" }
  binary_data = { blob = "AAEC" }
}

resource "kubernetes_secret_v1" "write_only" {
  metadata {
    name      = "write-only"
    namespace = local.namespace
  }
  data_wo          = { key = "written once" }
  data_wo_revision = 1
}

resource "kubernetes_service_account_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  automount_service_account_token = false
  secret { name = kubernetes_secret_v1.rich.metadata[0].name }
  image_pull_secret { name = "registry" }
}

resource "kubernetes_persistent_volume_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    access_modes       = ["ReadWriteOnce", "ReadWriteMany"]
    capacity           = { storage = "1Gi" }
    storage_class_name = "by-hand"
    mount_options      = ["ro", "soft", "noatime"]
    volume_mode        = "Block"
    claim_ref { name = "absent" }
    node_affinity {
      required {
        node_selector_term {
          match_expressions {
            key      = "zone"
            operator = "In"
            values   = local.zones
          }
        }
      }
    }
    persistent_volume_source {
      csi {
        driver            = "csi.example.com"
        volume_handle     = "a"
        volume_attributes = { size = 1 }
        node_stage_secret_ref {
          name      = "rich"
          namespace = local.namespace
        }
      }
    }
  }
}

resource "kubernetes_persistent_volume_claim_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  wait_until_bound = false
  spec {
    access_modes       = ["ReadWriteOnce"]
    storage_class_name = "absent"
    volume_mode        = "Block"
    selector { match_labels = local.labels }
    resources {
      requests = { storage = "1Gi" }
      limits   = { storage = "2Gi" }
    }
  }
}

resource "kubernetes_storage_class_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  storage_provisioner    = "example.com/disks"
  reclaim_policy         = "Retain"
  volume_binding_mode    = "WaitForFirstConsumer"
  allow_volume_expansion = false
  parameters             = { encrypted = true }
  mount_options          = ["ro", "soft", "noatime"]
  allowed_topologies {
    match_label_expressions {
      key    = "zone"
      values = local.zones
    }
  }
}

resource "kubernetes_csi_driver_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    attach_required        = true
    pod_info_on_mount      = true
    volume_lifecycle_modes = ["Persistent", "Ephemeral"]
  }
}

resource "kubernetes_role_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  rule {
    api_groups     = ["", "apps", "batch"]
    resources      = ["pods", "jobs", "deployments"]
    resource_names = ["a", "b", "c"]
    verbs          = ["get", "list", "watch", "patch"]
  }
}

resource "kubernetes_cluster_role_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  rule {
    api_groups     = ["", "apps", "batch"]
    resources      = ["pods", "jobs", "deployments"]
    resource_names = ["a", "b", "c"]
    verbs          = ["get", "list", "watch", "patch"]
  }
  rule {
    non_resource_urls = ["/metrics"]
    verbs             = ["get"]
  }
}

resource "kubernetes_cluster_role_v1" "aggregated" {
  metadata { name = "${var.name}-aggregated" }
  aggregation_rule {
    cluster_role_selectors { match_labels = { "example.com/absent" = true } }
  }
}

resource "kubernetes_role_binding_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = kubernetes_role_v1.rich.metadata[0].name
  }
  subject {
    kind      = "ServiceAccount"
    name      = kubernetes_service_account_v1.rich.metadata[0].name
    namespace = kubernetes_service_account_v1.rich.metadata[0].namespace
  }
  subject {
    kind      = "User"
    name      = "absent"
    namespace = ""
    api_group = "rbac.authorization.k8s.io"
  }
}

resource "kubernetes_cluster_role_binding_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = kubernetes_cluster_role_v1.rich.metadata[0].name
  }
  subject {
    kind      = "ServiceAccount"
    name      = kubernetes_service_account_v1.rich.metadata[0].name
    namespace = kubernetes_service_account_v1.rich.metadata[0].namespace
  }
  subject {
    kind      = "User"
    name      = "absent"
    namespace = ""
    api_group = "rbac.authorization.k8s.io"
  }
}

resource "kubernetes_resource_quota_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    hard   = { pods = 100 }
    scopes = ["Terminating", "NotBestEffort"]
    scope_selector {
      match_expression {
        scope_name = "PriorityClass"
        operator   = "In"
        values     = local.zones
      }
    }
  }
}

resource "kubernetes_limit_range_v1" "rich" {
  metadata {
    name      = "rich"
    namespace = kubernetes_namespace_v1.rich.metadata[0].name
  }
  spec {
    limit {
      type                    = "Container"
      default                 = { cpu = "500m" }
      default_request         = { cpu = 0.1 }
      min                     = { cpu = "10m" }
      max_limit_request_ratio = { cpu = 10 }
    }
  }
}

resource "kubernetes_horizontal_pod_autoscaler_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    min_replicas                      = 2
    max_replicas                      = 3
    target_cpu_utilization_percentage = 60
    scale_target_ref {
      api_version = "apps/v1"
      kind        = "Deployment"
      name        = "third"
    }
  }
}

resource "kubernetes_horizontal_pod_autoscaler_v2" "rich_second" {
  metadata {
    name        = "rich-second"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    max_replicas                      = 9
    target_cpu_utilization_percentage = 10
    scale_target_ref {
      api_version = "apps/v1"
      kind        = "Deployment"
      name        = "fourth"
    }
    metric {
      type = "Resource"
      resource {
        name = "cpu"
        target {
          type                = "Utilization"
          average_utilization = 70
          average_value       = "1"
        }
      }
    }
    metric {
      type = "External"
      external {
        metric {
          name = "queue"
          selector { match_labels = local.labels }
        }
        target {
          type  = "Value"
          value = 30
        }
      }
    }
    metric {
      type = "Pods"
      pods {
        metric { name = "requests" }
        target {
          type          = "AverageValue"
          average_value = "1k"
        }
      }
    }
    behavior {
      scale_up {
        select_policy                = "Min"
        stabilization_window_seconds = 30
        policy {
          type           = "Percent"
          value          = 50
          period_seconds = 15
        }
      }
    }
  }
}

resource "kubernetes_pod_disruption_budget_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    max_unavailable = 0
    selector { match_labels = kubernetes_deployment_v1.rich.metadata.0.labels }
  }
}

resource "kubernetes_priority_class_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  value             = -5
  description       = "Last"
  preemption_policy = "Never"
}

resource "kubernetes_runtime_class_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  handler = "other"
}

resource "kubernetes_mutating_webhook_configuration_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  webhook {
    reinvocation_policy       = "IfNeeded"
    name                      = "b.example.com"
    admission_review_versions = ["v1", "v1beta1"]
    side_effects              = "NoneOnDryRun"
    failure_policy            = "Ignore"
    match_policy              = "Exact"
    timeout_seconds           = 2
    namespace_selector {
      match_expressions {
        key      = "zone"
        operator = "In"
        values   = local.zones
      }
    }
    object_selector { match_labels = local.labels }
    client_config {
      ca_bundle = local.authority
      service {
        name      = "hook"
        namespace = local.namespace
        path      = "/admit"
        port      = 8443
      }
    }
    rule {
      api_groups   = ["absent.example.com"]
      api_versions = ["*"]
      operations   = ["UPDATE", "CREATE"]
      resources    = ["things"]
      scope        = "Cluster"
    }
  }
}

resource "kubernetes_validating_webhook_configuration_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  webhook {
    name                      = "b.example.com"
    admission_review_versions = ["v1", "v1beta1"]
    side_effects              = "NoneOnDryRun"
    failure_policy            = "Ignore"
    match_policy              = "Exact"
    timeout_seconds           = 2
    namespace_selector {
      match_expressions {
        key      = "zone"
        operator = "In"
        values   = local.zones
      }
    }
    object_selector { match_labels = local.labels }
    client_config {
      ca_bundle = local.authority
      service {
        name      = "hook"
        namespace = local.namespace
        path      = "/admit"
        port      = 8443
      }
    }
    rule {
      api_groups   = ["absent.example.com"]
      api_versions = ["*"]
      operations   = ["UPDATE", "CREATE"]
      resources    = ["things"]
      scope        = "Cluster"
    }
  }
}

# One with a service that does not answer would break discovery for the whole cluster.
resource "kubernetes_api_service_v1" "rich" {
  metadata {
    name   = "v2.rich.${var.name}.example.com"
    labels = local.labels
  }
  spec {
    group                  = "rich.${var.name}.example.com"
    version                = "v2"
    group_priority_minimum = 200
    version_priority       = 20
  }
}

resource "kubernetes_validating_admission_policy_v1" "rich" {
  metadata = { name = "${var.name}-rich", labels = local.labels }
  spec = {
    failure_policy    = "Ignore"
    audit_annotations = [{ key = "seen", value_expression = "'yes'" }]
    param_kind        = { api_version = "v1", kind = "ConfigMap" }
    variables         = [{ name = "name", expression = "object.metadata.name" }]
    match_conditions  = [{ name = "always", expression = "true" }]
    validations       = [for zone in ["north", "east"] : { expression = "variables.name != '${zone}'", message = "no ${zone}" }]
    match_constraints = {
      match_policy       = "Exact"
      namespace_selector = { match_expressions = [{ key = "zone", operator = "In", values = local.zones }] }
      object_selector    = { label_selector = { match_labels = local.labels } }
      resource_rules     = [{ api_groups = ["absent.example.com"], api_versions = ["v1"], operations = ["CREATE"], resources = ["things"], scope = "Cluster" }]
    }
  }
}

# What other blocks read.
resource "kubernetes_config_map_v1" "read" {
  metadata {
    name      = "read"
    namespace = local.namespace
  }
  data = {
    id        = kubernetes_service_v1.rich.id
    namespace = kubernetes_config_map.minimal.metadata[0].namespace
    replicas  = jsonencode(kubernetes_stateful_set_v1.rich.spec[0].replicas)
    target    = jsonencode(kubernetes_service_v1.rich.spec[0].port[*].target_port)
    type      = kubernetes_service.minimal.spec[0].type
    ports     = jsonencode(kubernetes_deployment_v1.rich.spec[0].template[0].spec[0].container[0].port)
    mode      = kubernetes_deployment_v1.rich.spec[0].template[0].spec[0].volume[0].config_map[0].default_mode
    verbs     = jsonencode(kubernetes_role_v1.rich.rule[0].verbs)
    policy    = kubernetes_validating_admission_policy_v1.rich.spec.param_kind.kind
    user      = kubernetes_secret_v1.rich.data["username"]
  }
}
