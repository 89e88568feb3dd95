"""One application of five objects, any number of times, in each language."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .measure import SKEG, Json

# Applications: a small project, a usual one, and ten times that.
SIZES = (1, 100, 1000)
APPLICATIONS_IN_FILE = 10

PROVIDER = """terraform {
  required_providers {
    kubernetes = { source = "lab.example/hashicorp/kubernetes" }
  }
}
"""
TERRAFORM = """resource "kubernetes_service_account_v1" "GROUP" {
  for_each = toset(NAMES)
  metadata { name = each.key }
}
resource "kubernetes_config_map_v1" "GROUP" {
  for_each = toset(NAMES)
  metadata { name = each.key }
  data = { for n in range(10) : "OPTION_${n}" => "${each.key}-${n}" }
}
resource "kubernetes_secret_v1" "GROUP" {
  for_each = toset(NAMES)
  metadata { name = each.key }
  data = { password = "not-real-${each.key}" }
}
resource "kubernetes_service_v1" "GROUP" {
  for_each = toset(NAMES)
  metadata { name = each.key }
  spec {
    selector = { app = each.key }
    port {
      port        = 80
      target_port = "web"
    }
  }
}
resource "kubernetes_deployment_v1" "GROUP" {
  for_each = kubernetes_config_map_v1.GROUP
  metadata { name = each.key }
  spec {
    replicas = 2
    selector { match_labels = { app = each.key } }
    template {
      metadata { labels = { app = each.key } }
      spec {
        service_account_name = each.key
        container {
          name  = "server"
          image = "example.com/${each.key}:1.0"
          port {
            name           = "web"
            container_port = 8000
          }
          dynamic "env" {
            for_each = each.value.data
            content {
              name  = env.key
              value = env.value
            }
          }
          resources { requests = { cpu = "20m", memory = "32Mi" } }
          readiness_probe {
            tcp_socket { port = "web" }
          }
        }
      }
    }
  }
}
"""
NICKEL = """NAMES |> std.array.flat_map (fun app =>
  let labels = { include app } in
  let object = fun version what => { apiVersion = version, kind = what, metadata.name | std.string.NonEmpty = app } in
  let settings = std.array.generate (fun n => { name = "OPTION_%{n}", value = "%{app}-%{n}" }) 10 in
  [
    object "v1" "ServiceAccount",
    object "v1" "ConfigMap" & { data = std.record.merge_all (std.array.map (fun it => { "%{it.name}" = it.value }) settings) },
    object "v1" "Secret" & { stringData.password = "not-real-%{app}" },
    object "v1" "Service" & { spec = { selector = labels, ports = [{ port = 80, targetPort = "web" }] } },
    object "apps/v1" "Deployment" & {
      spec = {
        replicas = 2,
        selector.matchLabels = labels,
        template.metadata = { include labels },
        template.spec.serviceAccountName = app,
        template.spec.containers = [{
          name = "server",
          image = "example.com/%{app}:1.0",
          ports = [{ name = "web", containerPort = 8000 }],
          env = settings,
          resources.requests = { cpu = "20m", memory = "32Mi" },
          readinessProbe.tcpSocket.port = "web",
        }],
      },
    },
  ]
)
"""


def write(path: Path, objects: list[Json]) -> Path:
    """As YAML, which is what people keep."""
    path.parent.mkdir(exist_ok=True)
    with path.open("w") as out:
        subprocess.run(
            [SKEG, "render", "-"], input="".join(map(json.dumps, objects)), text=True, stdout=out, check=True
        )
    return path


def application(name: str, replicas: int = 2, version: int = 1) -> list[Json]:
    labels, settings = {"app": name}, {f"OPTION_{n}": f"{name}-{n}" for n in range(10)}
    container = {
        "name": "server",
        "image": f"example.com/{name}:{version}.0",
        "ports": [{"name": "web", "containerPort": 8000}],
        "env": [{"name": key, "value": value} for key, value in settings.items()],
        "envFrom": [{"configMapRef": {"name": name}}, {"secretRef": {"name": name}}],
        "resources": {"requests": {"cpu": "20m", "memory": "32Mi"}},
        "readinessProbe": {"tcpSocket": {"port": "web"}},
    }
    template = {"metadata": {"labels": labels}, "spec": {"serviceAccountName": name, "containers": [container]}}
    bodies: dict[str, Json] = {
        "ServiceAccount": {},
        "ConfigMap": {"data": settings},
        "Secret": {"stringData": {"password": f"not-real-{name}"}},
        "Service": {"spec": {"selector": labels, "ports": [{"port": 80, "targetPort": "web"}]}},
        "Deployment": {
            "apiVersion": "apps/v1",
            "spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template},
        },
    }
    return [{"apiVersion": "v1", "kind": kind, "metadata": {"name": name}} | body for kind, body in bodies.items()]


def applications(count: int, replicas: int = 2) -> list[Json]:
    return [item for n in range(count) for item in application(f"app-{n}", replicas)]


def groups(count: int) -> Iterator[tuple[str, list[str]]]:
    for first in range(0, count, APPLICATIONS_IN_FILE):
        yield f"group{first}", [f"app-{n}" for n in range(first, min(count, first + APPLICATIONS_IN_FILE))]


def project(folder: Path, language: str, count: int) -> Path:
    sources = folder / f"{language}-{count}"
    sources.mkdir()
    for group, names in groups(count):
        if language == "YAML":
            write(sources / f"{group}.yaml", [item for name in names for item in application(name)])
        else:
            suffix, text = {"Nickel": ("ncl", NICKEL), "Terraform": ("tf", TERRAFORM)}[language]
            (sources / f"{group}.{suffix}").write_text(text.replace("GROUP", group).replace("NAMES", json.dumps(names)))
    if language == "Terraform":
        (sources / "provider.tf").write_text(PROVIDER)
    return sources
