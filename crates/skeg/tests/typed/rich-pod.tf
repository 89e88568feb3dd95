# A pod template with much of what it takes.

resource "kubernetes_deployment_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  wait_for_rollout = false
  timeouts { create = "2m" }
  spec {
    replicas               = "2"
    min_ready_seconds      = 5
    revision_history_limit = 0
    selector { match_labels = local.labels }
    strategy {
      rolling_update {
        max_surge       = 1
        max_unavailable = "50%"
      }
    }
    template {
      metadata {
        labels      = local.labels
        annotations = { "example.com/note" = 1 }
      }
      spec {
        service_account_name             = kubernetes_service_account_v1.rich.metadata.0.name
        automount_service_account_token  = false
        enable_service_links             = false
        share_process_namespace          = true
        termination_grace_period_seconds = 0
        hostname                         = "rich"
        subdomain                        = ""
        dns_policy                       = "None"
        node_selector                    = { disk = "none" }
        priority_class_name              = kubernetes_priority_class_v1.rich.id
        os { name = "linux" }
        image_pull_secrets { name = "registry" }
        readiness_gate { condition_type = "example.com/ready" }
        host_aliases {
          ip        = "192.0.2.1"
          hostnames = ["b", "a"]
        }
        dns_config {
          nameservers = ["192.0.2.53"]
          searches    = ["example.com"]
          option {
            name  = "ndots"
            value = 2
          }
        }
        security_context {
          fs_group               = 2000
          run_as_user            = "0"
          run_as_group           = ""
          fs_group_change_policy = "OnRootMismatch"
          supplemental_groups    = [1, 20, 300, 4000, 5]
          sysctl {
            name  = "kernel.shm_rmid_forced"
            value = 1
          }
          seccomp_profile {
            type              = "RuntimeDefault"
            localhost_profile = "unused"
          }
          se_linux_options { level = "s0" }
        }
        toleration {
          key                = "spot"
          operator           = "Exists"
          effect             = "NoExecute"
          toleration_seconds = 0
        }
        topology_spread_constraint {
          topology_key       = "zone"
          max_skew           = 2
          when_unsatisfiable = "ScheduleAnyway"
          node_taints_policy = "Honor"
          match_label_keys   = ["a", "b", "c", "d"]
          label_selector { match_labels = local.labels }
        }
        affinity {
          node_affinity {
            required_during_scheduling_ignored_during_execution {
              node_selector_term {
                match_expressions {
                  key      = "zone"
                  operator = "In"
                  values   = local.zones
                }
              }
            }
            preferred_during_scheduling_ignored_during_execution {
              weight = 1
              preference {
                match_fields {
                  key      = "metadata.name"
                  operator = "NotIn"
                  values   = ["a"]
                }
              }
            }
          }
          pod_anti_affinity {
            preferred_during_scheduling_ignored_during_execution {
              weight = 5
              pod_affinity_term {
                topology_key = "zone"
                namespaces   = local.zones
                namespace_selector {}
                label_selector {
                  match_expressions {
                    key      = "zone"
                    operator = "In"
                    values   = local.zones
                  }
                }
              }
            }
          }
        }
        init_container {
          name           = "sidecar"
          image          = local.image
          restart_policy = "Always"
        }
        container {
          name                       = "app"
          image                      = local.image
          image_pull_policy          = "Never"
          command                    = ["serve"]
          args                       = ["--port", 8080, ""]
          working_dir                = "/srv"
          stdin                      = true
          tty                        = true
          termination_message_policy = "FallbackToLogsOnError"
          dynamic "port" {
            for_each = { http = 8080, metrics = "9090" }
            content {
              name           = port.key
              container_port = port.value
            }
          }
          env {
            name  = "COUNT"
            value = 3
          }
          env {
            name = "PASSWORD"
            value_from {
              secret_key_ref {
                name     = kubernetes_secret_v1.rich.metadata[0].name
                key      = "password"
                optional = true
              }
            }
          }
          env {
            name = "PORT"
            value_from {
              config_map_key_ref {
                name = kubernetes_config_map_v1.rich.metadata[0].name
                key  = "port"
              }
            }
          }
          env_from {
            prefix = "DB_"
            secret_ref { name = "rich" }
          }
          resources {
            requests = { cpu = 0.25, memory = "1024Mi" }
            limits   = { cpu = 1 }
          }
          security_context {
            allow_privilege_escalation = false
            read_only_root_filesystem  = true
            run_as_user                = 1000
            capabilities {
              drop = ["ALL"]
              add  = ["NET_RAW", "CHOWN"]
            }
            seccomp_profile {
              type              = "Localhost"
              localhost_profile = "app.json"
            }
          }
          startup_probe {
            failure_threshold = 30
            tcp_socket { port = "8080" }
          }
          readiness_probe {
            initial_delay_seconds = 2
            http_get {
              path   = "/ready"
              port   = "http"
              scheme = "HTTPS"
              http_header {
                name  = "Accept"
                value = "*/*"
              }
            }
          }
          lifecycle {
            pre_stop {
              exec { command = ["sleep", "1"] }
            }
            post_start {
              http_get { port = 8080 }
            }
          }
          volume_mount {
            name              = "config"
            mount_path        = "/etc/app"
            sub_path          = "port"
            read_only         = true
            mount_propagation = "HostToContainer"
          }
          volume_device {
            name        = "claim"
            device_path = "/dev/data"
          }
        }
        volume {
          name = "config"
          config_map {
            name         = "rich"
            default_mode = "0440"
            items {
              key  = "port"
              path = "port"
              mode = "0400"
            }
            items {
              key  = "debug"
              path = "debug"
            }
          }
        }
        volume {
          name = "claim"
          persistent_volume_claim { claim_name = kubernetes_persistent_volume_claim_v1.rich.metadata[0].name }
        }
        volume {
          name = "memory"
          empty_dir {
            medium     = "Memory"
            size_limit = "1Gi"
          }
        }
        volume {
          name = "facts"
          downward_api {
            items {
              path = "labels"
              field_ref { field_path = "metadata.labels" }
            }
          }
        }
        volume {
          name = "all"
          projected {
            sources {
              service_account_token {
                path     = "token"
                audience = "vault"
              }
              config_map { name = "rich" }
              secret { name = "rich" }
              secret { name = "minimal" }
            }
          }
        }
        volume {
          name = "fresh"
          ephemeral {
            volume_claim_template {
              metadata { labels = local.labels }
              spec {
                access_modes = ["ReadWriteOnce"]
                resources { requests = { storage = "1Gi" } }
              }
            }
          }
        }
        volume {
          name = "share"
          nfs {
            server = "192.0.2.2"
            path   = "/"
          }
        }
        volume {
          name = "rbd"
          rbd {
            ceph_monitors = ["192.0.2.3", "192.0.2.4", "192.0.2.5"]
            rbd_image     = "disk"
            secret_ref {
              name      = "rich"
              namespace = "unused"
            }
          }
        }
        volume {
          name = "azure"
          azure_disk {
            caching_mode  = "None"
            disk_name     = "disk"
            data_disk_uri = "https://example.com/disk.vhd"
          }
        }
        volume {
          name = "iscsi"
          iscsi {
            iqn           = "iqn.2001-04.com.example:disk"
            target_portal = "192.0.2.6"
          }
        }
      }
    }
  }
}
