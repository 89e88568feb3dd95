"""What the tests submit."""

from typing import Any

Json = dict[str, Any]


def up(release: str | None, *objects: Json, namespace: str = "default", **options: object) -> Json:
    manifests = [{"object": it} for it in objects]
    return {"action": "up", "namespace": namespace, "release": release, "manifests": manifests, **options}


def held(release: str) -> Json:
    """An order that runs until it is cancelled, or until `node(release)` is deployed."""
    return up(release, deployment(release, pool=release), rehearsal="allow-stall")


def core(kind: str, name: str, **fields: object) -> Json:
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}, **fields}


def config(name: str, **data: str) -> Json:
    return core("ConfigMap", name, data=data)


def node(pool: str) -> Json:
    room = {"allocatable": {"cpu": "4", "memory": "8Gi", "pods": "10"}}
    return core("Node", pool, status=room) | {"metadata": {"name": pool, "labels": {"pool": pool}}}


def deployment(name: str, version: str = "1.0", replicas: int = 1, pool: str | None = None) -> Json:
    container = {
        "name": name,
        "image": f"registry.example/{name}:{version}",
        "resources": {"requests": {"cpu": "500m", "memory": "1Gi"}},
        "readinessProbe": {"tcpSocket": {"port": 8080}, "periodSeconds": 1},
    }
    pod = {"containers": [container], "nodeSelector": {"pool": pool} if pool else {}}
    template = {"metadata": {"labels": {"app": name}}, "spec": pod}
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template}
    return core("Deployment", name, spec=spec) | {"apiVersion": "apps/v1"}
