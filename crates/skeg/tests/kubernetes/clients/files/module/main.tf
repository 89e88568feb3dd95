terraform {
  required_providers {
    # lab/clients files the provider under this name.
    kubernetes = { source = "lab.example/hashicorp/kubernetes" }
  }
}

provider "kubernetes" {
  config_path = "../kubeconfig"
}

variable "colour" {
  default = "red"
}

locals {
  namespace = "$NS"
  labels    = { app = "shop" }
}

resource "kubernetes_service_account_v1" "shop" {
  metadata {
    name      = "shop"
    namespace = local.namespace
  }
}

resource "kubernetes_secret_v1" "shop" {
  metadata {
    name      = "shop"
    namespace = local.namespace
  }
  data = { colour = var.colour }
}

resource "kubernetes_deployment_v1" "shop" {
  metadata {
    name      = "shop"
    namespace = local.namespace
  }
  spec {
    replicas = 2
    selector {
      match_labels = local.labels
    }
    template {
      metadata {
        labels = local.labels
      }
      spec {
        service_account_name = kubernetes_service_account_v1.shop.metadata[0].name
        node_selector        = { scenario = local.namespace }
        toleration {
          key   = "scenario"
          value = local.namespace
        }
        container {
          name  = "shop"
          image = "example.com/shop:1"
          resources {
            requests = { cpu = "0.1", memory = "64Mi" }
          }
          env_from {
            secret_ref {
              name = kubernetes_secret_v1.shop.metadata[0].name
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_service_v1" "shop" {
  metadata {
    name      = "shop"
    namespace = local.namespace
  }
  spec {
    selector = local.labels
    port {
      port = 80
    }
  }
}

# The provider types a built-in kind from the OpenAPI document, and a custom one from its definition.
resource "kubernetes_manifest" "budget" {
  manifest = {
    apiVersion = "policy/v1"
    kind       = "PodDisruptionBudget"
    metadata   = { name = "shop", namespace = local.namespace }
    spec       = { maxUnavailable = 1, selector = { matchLabels = local.labels } }
  }
}

resource "kubernetes_manifest" "widget" {
  manifest = {
    apiVersion = "${local.namespace}.example.com/v1"
    kind       = "Widget"
    metadata   = { name = "shop", namespace = local.namespace }
    spec       = { colour = var.colour }
  }
}
