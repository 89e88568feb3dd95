"""Makes the objects that each Cache asks for, and reports on them in its status."""

import logging
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Timer
from typing import Any

from kubernetes import client, watch
from kubernetes.client.exceptions import ApiException
from urllib3.exceptions import HTTPError

GROUP = "caching.example.com"
LABEL = f"{GROUP}/cache"
APPLY: dict[str, Any] = {
    "field_manager": "cache-operator",
    "force": True,
    "_content_type": "application/apply-patch+yaml",
    "_request_timeout": 2,
}

log = logging.getLogger(__name__)


class Caches:
    def __init__(self, image: str) -> None:
        self.image = image
        self.objects, self.core, self.apps = client.CustomObjectsApi(), client.CoreV1Api(), client.AppsV1Api()
        self.changed: SimpleQueue[tuple[str, str]] = SimpleQueue()

    def watch_caches(self) -> None:
        self.follow(GROUP, "caches", "")

    def watch_shards(self) -> None:
        self.follow("apps", "statefulsets", LABEL)

    def follow(self, group: str, plural: str, selector: str) -> None:
        """A new watch starts with all that exists, so nothing is missed between two."""
        while True:
            try:
                listing = self.objects.list_cluster_custom_object
                for event in watch.Watch().stream(listing, group, "v1", plural, label_selector=selector):
                    metadata = event["raw_object"]["metadata"]
                    self.changed.put((metadata["namespace"], metadata["name"]))
            except (ApiException, HTTPError) as error:
                log.warning("cannot watch %s: %s", plural, error)
                time.sleep(1)

    def reconcile_next(self) -> None:
        with suppress(Empty):
            key = self.changed.get(timeout=1)
            try:
                self.reconcile(*key)
            except (ApiException, HTTPError) as error:
                # The objects of a deleted Cache go with their owner.
                if not (isinstance(error, ApiException) and error.status == 404):
                    log.warning("cannot reconcile %s/%s: %s", *key, error)
                    retry = Timer(5, self.changed.put, [key])
                    retry.daemon = True
                    retry.start()

    def reconcile(self, namespace: str, name: str) -> None:
        place = (GROUP, "v1", namespace, "caches", name)
        cache: Any = self.objects.get_namespaced_custom_object(*place, _request_timeout=2)
        if "deletionTimestamp" in cache["metadata"]:
            return
        self.core.patch_namespaced_service(name, namespace, service(cache), **APPLY)
        shards = self.apps.patch_namespaced_stateful_set(name, namespace, stateful_set(cache, self.image), **APPLY)
        ready = (shards.status.ready_replicas if shards.status else None) or 0
        status = {"observedGeneration": cache["metadata"]["generation"], "readyShards": ready}
        if status != cache.get("status"):
            report = {"apiVersion": cache["apiVersion"], "kind": "Cache", "status": status}
            self.objects.patch_namespaced_custom_object_status(*place, report, **APPLY)
            log.info("%s/%s has %d of %d shards", namespace, name, ready, cache["spec"]["shards"])


def owned(cache: Any, version: str, kind: str, spec: dict[str, Any]) -> dict[str, Any]:
    name, uid = cache["metadata"]["name"], cache["metadata"]["uid"]
    owner = {"apiVersion": cache["apiVersion"], "kind": "Cache", "name": name, "uid": uid, "controller": True}
    metadata = {"name": name, "labels": labels(cache), "ownerReferences": [owner]}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, "spec": spec}


def labels(cache: Any) -> dict[str, str]:
    return {LABEL: cache["metadata"]["name"]}


def service(cache: Any) -> dict[str, Any]:
    """Headless: clients choose a shard by its own name."""
    spec = {"clusterIP": "None", "selector": labels(cache), "ports": [{"name": "http", "port": 8000}]}
    return owned(cache, "v1", "Service", spec)


def stateful_set(cache: Any, image: str) -> dict[str, Any]:
    container = {
        "name": "shard",
        "image": image,
        "args": ["-m", "cache_operator.shard"],
        "readinessProbe": {"tcpSocket": {"port": 8000}},
        "resources": {"limits": {"memory": cache["spec"]["memory"]}},
        "securityContext": {
            "runAsNonRoot": True,
            "allowPrivilegeEscalation": False,
            "capabilities": {"drop": ["ALL"]},
            "seccompProfile": {"type": "RuntimeDefault"},
        },
    }
    pod = {"automountServiceAccountToken": False, "containers": [container]}
    spec = {
        "replicas": cache["spec"]["shards"],
        "serviceName": cache["metadata"]["name"],
        "podManagementPolicy": "Parallel",
        "selector": {"matchLabels": labels(cache)},
        "template": {"metadata": {"labels": labels(cache)}, "spec": pod},
    }
    return owned(cache, "apps/v1", "StatefulSet", spec)
