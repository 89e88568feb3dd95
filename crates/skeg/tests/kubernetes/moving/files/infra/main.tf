terraform {
  required_providers {
    kubernetes = { source = "lab.example/hashicorp/kubernetes" }
  }
}

provider "kubernetes" {
  config_path = "../kubeconfig"
}

# Stands for a cloud resource: only the state has its id.
resource "terraform_data" "database" {}

output "database" {
  value = terraform_data.database.id
}

resource "kubernetes_config_map_v1" "ledger" {
  metadata {
    name      = "ledger"
    namespace = "$NS"
  }
  data = { DATABASE = terraform_data.database.id }
}

resource "kubernetes_deployment_v1" "ledger" {
  metadata {
    name      = "ledger"
    namespace = "$NS"
  }
  spec {
    selector {
      match_labels = { app = "ledger" }
    }
    template {
      metadata {
        labels = { app = "ledger" }
      }
      spec {
        termination_grace_period_seconds = 1
        node_selector                    = { "kubernetes.io/hostname" = "lab-node" }
        container {
          name    = "server"
          image   = "busybox:1.35"
          command = ["httpd", "-f", "-p", "8080"]
          env_from {
            config_map_ref {
              name = kubernetes_config_map_v1.ledger.metadata[0].name
            }
          }
        }
      }
    }
  }
}
