"""Chooses one leader by a Lease. The API server refuses a write to a stale version, so only one claim can win."""

import logging
import time
from datetime import UTC, datetime
from typing import Self

from kubernetes import client
from kubernetes.client.exceptions import ApiException
from urllib3.exceptions import HTTPError

# In seconds. A leader that cannot renew gives up before another may take over.
RETRY, GIVE_UP, DURATION = 1, 10, 15

log = logging.getLogger(__name__)


class Election:
    def __init__(self, name: str, namespace: str, identity: str) -> None:
        self.api = client.CoordinationV1Api()
        self.name, self.namespace, self.identity = name, namespace, identity
        self.version: str | None = None
        # By this machine's clock alone, since the holder's may differ.
        self.changed_at = self.renewed_at = 0.0

    def __enter__(self) -> Self:
        log.info("standing by")
        while not self.claim(self.identity):
            time.sleep(RETRY)
        log.info("leading")
        return self

    def __exit__(self, *_: object) -> None:
        """Spares the next leader the wait."""
        self.claim("")

    def is_held(self) -> bool:
        if time.monotonic() - self.renewed_at > RETRY:
            self.claim(self.identity)
        return time.monotonic() - self.renewed_at < GIVE_UP

    def claim(self, holder: str) -> bool:
        """Writes this holder, unless another has the Lease."""
        began = time.monotonic()
        try:
            lease = self.read()
            assert lease.metadata and lease.spec
            if lease.metadata.resource_version != self.version:
                self.version, self.changed_at = lease.metadata.resource_version, time.monotonic()
            if lease.spec.holder_identity not in (None, "", self.identity) and began - self.changed_at < DURATION:
                return False
            lease.spec = client.V1LeaseSpec(
                holder_identity=holder, lease_duration_seconds=DURATION, renew_time=datetime.now(UTC)
            )
            self.api.replace_namespaced_lease(self.name, self.namespace, lease, _request_timeout=2)
        except (ApiException, HTTPError) as error:
            log.warning("cannot claim the lease: %s", error)
            return False
        self.renewed_at = began
        return True

    def read(self) -> client.V1Lease:
        try:
            return self.api.read_namespaced_lease(self.name, self.namespace, _request_timeout=2)
        except ApiException as error:
            if error.status != 404:
                raise
        lease = client.V1Lease(metadata=client.V1ObjectMeta(name=self.name), spec=client.V1LeaseSpec())
        return self.api.create_namespaced_lease(self.namespace, lease, _request_timeout=2)
