# The other kinds of volume.

resource "kubernetes_deployment_v1" "volumes" {
  metadata {
    name      = "volumes"
    namespace = local.namespace
  }
  spec {
    replicas = 0
    selector { match_labels = { app = "volumes" } }
    template {
      metadata { labels = { app = "volumes" } }
      spec {
        container {
          name  = "app"
          image = local.image
        }
        volume {
          name = "aws-elastic-block-store"
          aws_elastic_block_store { volume_id = "vol-1" }
        }
        volume {
          name = "azure-file"
          azure_file {
            secret_name = "rich"
            share_name  = "share"
          }
        }
        volume {
          name = "cinder"
          cinder { volume_id = "one" }
        }
        volume {
          name = "fc"
          fc {
            lun          = 0
            target_ww_ns = ["a", "b", "c"]
          }
        }
        volume {
          name = "flex-volume"
          flex_volume { driver = "example.com/flex" }
        }
        volume {
          name = "flocker"
          flocker { dataset_name = "one" }
        }
        volume {
          name = "gce-persistent-disk"
          gce_persistent_disk { pd_name = "one" }
        }
        volume {
          name = "glusterfs"
          glusterfs {
            endpoints_name = "gluster"
            path           = "one"
          }
        }
        volume {
          name = "photon-persistent-disk"
          photon_persistent_disk { pd_id = "one" }
        }
        volume {
          name = "quobyte"
          quobyte {
            registry = "192.0.2.1:7861"
            volume   = "one"
          }
        }
        volume {
          name = "vsphere-volume"
          vsphere_volume { volume_path = "one" }
        }
        volume {
          name = "git-repo"
          git_repo { repository = "one" }
        }
      }
    }
  }
}

resource "kubernetes_persistent_volume_v1" "sources" {
  for_each = toset(["azure_disk", "azure_file", "ceph_fs", "glusterfs", "iscsi", "rbd"])
  metadata { name = "${var.name}-${replace(each.key, "_", "-")}" }
  spec {
    access_modes       = ["ReadWriteOnce"]
    capacity           = { storage = "1Gi" }
    storage_class_name = "by-hand"
    persistent_volume_source {
      dynamic "azure_disk" {
        for_each = each.key == "azure_disk" ? [1] : []
        content {
          caching_mode  = "None"
          disk_name     = "disk"
          data_disk_uri = "https://example.com/disk.vhd"
        }
      }
      dynamic "azure_file" {
        for_each = each.key == "azure_file" ? [1] : []
        content {
          secret_name      = "rich"
          secret_namespace = "default"
          share_name       = "share"
        }
      }
      dynamic "ceph_fs" {
        for_each = each.key == "ceph_fs" ? [1] : []
        content {
          monitors = ["a", "b", "c"]
          secret_ref { name = "rich" }
        }
      }
      dynamic "glusterfs" {
        for_each = each.key == "glusterfs" ? [1] : []
        content {
          endpoints_name = "gluster"
          path           = "one"
        }
      }
      dynamic "iscsi" {
        for_each = each.key == "iscsi" ? [1] : []
        content {
          iqn           = "iqn.2001-04.com.example:disk"
          target_portal = "192.0.2.6"
        }
      }
      dynamic "rbd" {
        for_each = each.key == "rbd" ? [1] : []
        content {
          ceph_monitors = ["a", "b", "c"]
          rbd_image     = "disk"
        }
      }
    }
  }
}
