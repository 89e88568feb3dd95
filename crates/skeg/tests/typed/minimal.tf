# Each typed resource with as little as it needs, and each block that has defaults left empty.

variable "name" {
  description = "Of the namespace, and of the objects that are in none."
}

locals {
  namespace = kubernetes_namespace.minimal.id
  image     = "localhost/absent:1"
}

resource "kubernetes_namespace" "minimal" {
  metadata { name = var.name }
  wait_for_default_service_account = true
}

resource "kubernetes_config_map" "minimal" {
  metadata { name = var.name }
}

resource "kubernetes_secret" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
}

resource "kubernetes_service_account" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
}

resource "kubernetes_deployment" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  wait_for_rollout = false
  spec {
    selector { match_labels = { app = "deployment" } }
    template {
      metadata { labels = { app = "deployment" } }
      spec {
        container {
          name  = "app"
          image = local.image
        }
      }
    }
  }
}

resource "kubernetes_deployment" "empty_blocks" {
  metadata {
    name      = "empty-blocks"
    namespace = local.namespace
  }
  wait_for_rollout = false
  spec {
    selector { match_labels = { app = "empty" } }
    strategy {
      rolling_update {}
    }
    template {
      metadata { labels = { app = "empty" } }
      spec {
        security_context {}
        toleration { key = "a" }
        topology_spread_constraint { topology_key = "zone" }
        dns_config {
          option { name = "edns0" }
        }
        container {
          name  = "app"
          image = local.image
          port { container_port = 80 }
          resources {}
          security_context {
            seccomp_profile {}
          }
          env { name = "EMPTY" }
          env {
            name = "POD"
            value_from {
              field_ref { field_path = "metadata.name" }
            }
          }
          env {
            name = "CPU"
            value_from {
              resource_field_ref { resource = "limits.cpu" }
            }
          }
          env {
            name = "KEY"
            value_from {
              secret_key_ref {
                name = "minimal"
                key  = "key"
              }
            }
          }
          env_from {
            config_map_ref { name = "absent" }
          }
          liveness_probe {
            http_get { port = 80 }
          }
          readiness_probe {
            grpc { port = 80 }
          }
          volume_mount {
            name       = "scratch"
            mount_path = "/scratch"
          }
        }
        volume {
          name = "scratch"
          empty_dir {}
        }
        volume {
          name = "host"
          host_path { path = "/tmp" }
        }
        volume {
          name = "config"
          config_map { name = "absent" }
        }
        volume {
          name = "secret"
          secret { secret_name = "minimal" }
        }
        volume {
          name = "csi"
          csi { driver = "csi.example.com" }
        }
        volume {
          name = "token"
          projected {
            sources {
              service_account_token { path = "token" }
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_daemonset" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  wait_for_rollout = false
  spec {
    selector { match_labels = { app = "daemon" } }
    template {
      metadata { labels = { app = "daemon" } }
      spec {
        container {
          name  = "app"
          image = local.image
        }
      }
    }
  }
}

resource "kubernetes_stateful_set" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  wait_for_rollout = false
  spec {
    service_name = "minimal"
    selector { match_labels = { app = "stateful" } }
    template {
      metadata { labels = { app = "stateful" } }
      spec {
        container {
          name  = "app"
          image = local.image
        }
      }
    }
    volume_claim_template {
      metadata { name = "data" }
      spec {
        access_modes = ["ReadWriteOnce"]
        resources { requests = { storage = "1Gi" } }
      }
    }
  }
}

resource "kubernetes_replication_controller" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  spec {
    replicas = 0
    selector = { app = "replicated" }
    template {
      metadata { labels = { app = "replicated" } }
      spec {
        container {
          name  = "app"
          image = local.image
        }
      }
    }
  }
}

resource "kubernetes_job" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  wait_for_completion = false
  spec {
    template {
      metadata {}
      spec {
        container {
          name  = "app"
          image = local.image
        }
      }
    }
  }
}

resource "kubernetes_job" "indexed" {
  metadata {
    name      = "indexed"
    namespace = local.namespace
  }
  wait_for_completion = false
  spec {
    completion_mode = "Indexed"
    template {
      metadata {}
      spec {
        container {
          name  = "app"
          image = local.image
        }
      }
    }
  }
}

resource "kubernetes_cron_job_v1" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  spec {
    schedule = "0 0 29 2 *"
    job_template {
      metadata {}
      spec {
        template {
          metadata {}
          spec {
            container {
              name  = "app"
              image = local.image
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_pod" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  target_state = ["Pending"]
  spec {
    scheduler_name       = "absent"
    service_account_name = kubernetes_service_account.minimal.metadata[0].name
    container {
      name  = "app"
      image = local.image
    }
  }
}

resource "kubernetes_service" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  spec {
    port { port = 80 }
  }
}

resource "kubernetes_endpoints" "by_hand" {
  metadata {
    name      = "by-hand"
    namespace = local.namespace
  }
  subset {
    address { ip = "192.0.2.1" }
    port { port = 80 }
  }
}

resource "kubernetes_endpoint_slice_v1" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  address_type = "IPv4"
  endpoint {
    addresses = ["192.0.2.1"]
    condition { ready = true }
  }
  port {
    port         = 80
    app_protocol = "http"
  }
}

resource "kubernetes_ingress_v1" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  spec {
    rule {
      http {
        path {
          backend {
            service {
              name = "minimal"
              port { number = 80 }
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_ingress_class" "minimal" {
  metadata { name = "${var.name}-minimal" }
  spec { controller = "example.com/ingress" }
}

resource "kubernetes_network_policy" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  spec {
    pod_selector {}
    policy_types = ["Ingress"]
    ingress {}
    ingress {
      ports { port = 80 }
    }
  }
}

resource "kubernetes_persistent_volume" "minimal" {
  metadata { name = "${var.name}-minimal" }
  spec {
    access_modes = ["ReadOnlyMany"]
    capacity     = { storage = "1Mi" }
    persistent_volume_source {
      host_path { path = "/tmp" }
    }
  }
}

resource "kubernetes_persistent_volume_claim" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  wait_until_bound = false
  spec {
    storage_class_name = "absent"
    access_modes       = ["ReadWriteOnce"]
    resources { requests = { storage = "1Gi" } }
  }
}

resource "kubernetes_storage_class" "minimal" {
  metadata { name = "${var.name}-minimal" }
  storage_provisioner = "example.com/disks"
}

resource "kubernetes_csi_driver_v1" "minimal" {
  metadata { name = "${var.name}-minimal" }
  spec { attach_required = false }
}

resource "kubernetes_role" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "kubernetes_cluster_role" "minimal" {
  metadata { name = "${var.name}-minimal" }
  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "kubernetes_role_binding" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = kubernetes_role.minimal.metadata[0].name
  }
  subject {
    kind = "ServiceAccount"
    name = "absent"
  }
}

resource "kubernetes_cluster_role_binding" "minimal" {
  metadata { name = "${var.name}-minimal" }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = kubernetes_cluster_role.minimal.metadata[0].name
  }
  subject {
    kind = "Group"
    name = "absent"
  }
}

resource "kubernetes_resource_quota" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  spec { hard = { "count/leases.coordination.k8s.io" = 5 } }
}

resource "kubernetes_limit_range" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  spec {
    limit {
      type = "PersistentVolumeClaim"
      max  = { storage = "1Ti" }
    }
  }
}

resource "kubernetes_horizontal_pod_autoscaler" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  spec {
    max_replicas = 3
    scale_target_ref {
      api_version = "apps/v1"
      kind        = "Deployment"
      name        = "absent"
    }
  }
}

resource "kubernetes_horizontal_pod_autoscaler_v2" "second" {
  metadata {
    name      = "second"
    namespace = local.namespace
  }
  spec {
    max_replicas = 3
    scale_target_ref {
      api_version = "apps/v1"
      kind        = "Deployment"
      name        = "other"
    }
    behavior {
      scale_down {
        select_policy = "Max"
        policy {
          type           = "Pods"
          value          = 1
          period_seconds = 60
        }
      }
    }
  }
}

resource "kubernetes_pod_disruption_budget_v1" "minimal" {
  metadata {
    name      = "minimal"
    namespace = local.namespace
  }
  spec {
    selector { match_labels = { app = "deployment" } }
  }
}

resource "kubernetes_priority_class" "minimal" {
  metadata { name = "${var.name}-minimal" }
  value = 10
}

resource "kubernetes_runtime_class_v1" "minimal" {
  metadata { name = "${var.name}-minimal" }
  handler = "runc"
}

resource "kubernetes_mutating_webhook_configuration" "minimal" {
  metadata { name = "${var.name}-minimal" }
  webhook {
    name                      = "a.example.com"
    admission_review_versions = ["v1"]
    side_effects              = "None"
    client_config {
      service {
        name      = "hook"
        namespace = local.namespace
      }
    }
    rule {
      api_groups   = ["absent.example.com"]
      api_versions = ["v1"]
      operations   = ["CREATE"]
      resources    = ["things"]
    }
  }
}

resource "kubernetes_validating_webhook_configuration" "minimal" {
  metadata { name = "${var.name}-minimal" }
  webhook {
    name                      = "a.example.com"
    admission_review_versions = ["v1"]
    side_effects              = "None"
    client_config {
      service {
        name      = "hook"
        namespace = local.namespace
      }
    }
    rule {
      api_groups   = ["absent.example.com"]
      api_versions = ["v1"]
      operations   = ["CREATE"]
      resources    = ["things"]
    }
  }
}

resource "kubernetes_api_service" "minimal" {
  metadata { name = "v1.minimal.${var.name}.example.com" }
  spec {
    group                  = "minimal.${var.name}.example.com"
    version                = "v1"
    group_priority_minimum = 100
    version_priority       = 10
  }
}

resource "kubernetes_validating_admission_policy_v1" "minimal" {
  metadata = { name = "${var.name}-minimal" }
  spec = {
    failure_policy    = "Fail"
    audit_annotations = [{ key = "seen", value_expression = "'yes'" }]
    match_constraints = {
      resource_rules = [{ api_groups = ["absent.example.com"], api_versions = ["v1"], operations = ["CREATE"], resources = ["things"] }]
    }
  }
}
