resource "kubernetes_service_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  wait_for_load_balancer = false
  spec {
    type                              = "LoadBalancer"
    allocate_load_balancer_node_ports = false
    load_balancer_class               = "example.com/none"
    load_balancer_source_ranges       = ["192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"]
    external_ips                      = ["192.0.2.7", "192.0.2.8", "192.0.2.9"]
    publish_not_ready_addresses       = true
    session_affinity                  = "ClientIP"
    ip_families                       = ["IPv4"]
    selector                          = kubernetes_deployment_v1.rich.spec[0].template[0].metadata[0].labels
    session_affinity_config {
      client_ip { timeout_seconds = 60 }
    }
    port {
      name         = "http"
      port         = 80
      target_port  = "http"
      app_protocol = "http"
    }
    port {
      name        = "metrics"
      port        = 90
      target_port = 9090
    }
  }
}

resource "kubernetes_service_v1" "headless" {
  metadata {
    name      = "headless"
    namespace = local.namespace
  }
  spec {
    cluster_ip                        = "None"
    allocate_load_balancer_node_ports = true
    load_balancer_class               = "unused"
  }
}

resource "kubernetes_endpoints_v1" "rich_by_hand" {
  metadata {
    name        = "rich-by-hand"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  subset {
    address {
      ip        = "192.0.2.1"
      hostname  = "a"
      node_name = "n"
    }
    not_ready_address { ip = "192.0.2.2" }
    port {
      name     = "dns"
      port     = 53
      protocol = "UDP"
    }
  }
}

resource "kubernetes_endpoint_slice_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  address_type = "IPv4"
  endpoint {
    addresses = ["192.0.2.1"]
    hostname  = "a"
    zone      = "north"
    condition {}
    target_ref { name = "a" }
  }
  port {
    name         = "http"
    port         = "80"
    app_protocol = "http"
  }
}

resource "kubernetes_ingress_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    ingress_class_name = kubernetes_ingress_class_v1.rich.metadata[0].name
    default_backend {
      resource {
        api_group = "example.com"
        kind      = "Bucket"
        name      = "site"
      }
    }
    tls {
      hosts       = ["shop.example.com"]
      secret_name = "tls"
    }
    rule {
      host = "bare.example.com"
    }
    rule {
      host = "shop.example.com"
      http {
        path {
          path      = "/"
          path_type = "Prefix"
          backend {
            service {
              name = kubernetes_service_v1.rich.metadata[0].name
              port { number = kubernetes_service_v1.rich.spec[0].port[0].port }
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_ingress_class_v1" "rich" {
  metadata {
    name        = "${var.name}-rich"
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    controller = "example.com/ingress"
    parameters {
      api_group = "example.com"
      kind      = "Settings"
      name      = "a"
    }
  }
}

resource "kubernetes_network_policy_v1" "rich" {
  metadata {
    name        = "rich"
    namespace   = local.namespace
    labels      = local.labels
    annotations = { "example.com/note" = 1 }
  }
  spec {
    policy_types = ["Ingress", "Egress"]
    pod_selector {
      match_expressions {
        key      = "zone"
        operator = "In"
        values   = local.zones
      }
    }
    ingress {
      from {
        namespace_selector {}
        pod_selector { match_labels = local.labels }
      }
      ports { port = "http" }
    }
    egress {
      to {
        ip_block {
          cidr   = "192.0.2.0/24"
          except = ["192.0.2.0/28"]
        }
      }
      ports {
        port     = 53
        end_port = 54
        protocol = "UDP"
      }
    }
  }
}
