resource "kubernetes_daemon_set_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  wait_for_rollout = false
  spec {
    selector { match_labels = { app = "rich-daemon" } }
    strategy {
      rolling_update { max_unavailable = "10%" }
    }
    template {
      metadata { labels = { app = "rich-daemon" } }
      spec {
        host_network  = true
        host_pid      = true
        host_ipc      = true
        node_selector = { disk = "none" }
        container {
          name  = "app"
          image = local.image
        }
      }
    }
  }
}

resource "kubernetes_stateful_set_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  wait_for_rollout = false
  spec {
    service_name           = kubernetes_service_v1.rich.metadata[0].name
    replicas               = 0
    pod_management_policy  = "Parallel"
    revision_history_limit = 3
    selector { match_labels = { app = "rich-stateful" } }
    update_strategy {}
    persistent_volume_claim_retention_policy { when_scaled = "Delete" }
    template {
      metadata { labels = { app = "rich-stateful" } }
      spec {
        container {
          name  = "app"
          image = local.image
        }
      }
    }
    volume_claim_template {
      metadata {
        name      = "data"
        namespace = local.namespace
      }
      spec {
        access_modes       = ["ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany"]
        storage_class_name = kubernetes_storage_class_v1.rich.id
        resources { requests = { storage = "1Gi" } }
      }
    }
  }
}

resource "kubernetes_replication_controller_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    replicas          = 0
    min_ready_seconds = 1
    selector          = { app = "rich-replicated" }
    template {
      metadata { labels = { app = "rich-replicated" } }
      spec {
        termination_grace_period_seconds = 5
        container {
          name  = "app"
          image = local.image
        }
      }
    }
  }
}

resource "kubernetes_job_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  wait_for_completion = false
  spec {
    completion_mode            = "Indexed"
    completions                = 4
    parallelism                = 0
    backoff_limit_per_index    = 1
    max_failed_indexes         = 2
    active_deadline_seconds    = 3600
    ttl_seconds_after_finished = 0
    pod_failure_policy {
      rule {
        action = "FailJob"
        on_exit_codes {
          container_name = "app"
          operator       = "In"
          values         = [2, 42]
        }
      }
      rule {
        action = "Ignore"
        on_pod_condition { type = "DisruptionTarget" }
      }
    }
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

resource "kubernetes_cron_job_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    schedule                  = "0 0 29 2 *"
    timezone                  = "Etc/UTC"
    suspend                   = true
    concurrency_policy        = "Forbid"
    starting_deadline_seconds = 10
    failed_jobs_history_limit = 0
    job_template {
      metadata { labels = local.labels }
      spec {
        backoff_limit      = 0
        max_failed_indexes = 1
        template {
          metadata {}
          spec {
            restart_policy = "OnFailure"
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

resource "kubernetes_pod_v1" "rich" {
  metadata {
    name      = "rich"
    namespace = local.namespace
    labels    = { app = "alone" }
  }
  target_state = ["Pending", "Running"]
  spec {
    scheduler_name          = "absent"
    restart_policy          = "Never"
    active_deadline_seconds = 600
    service_account_name    = kubernetes_service_account_v1.rich.metadata[0].name
    runtime_class_name      = kubernetes_runtime_class_v1.rich.id
    security_context { run_as_user = 1 }
    container {
      name  = "app"
      image = local.image
    }
  }
}
