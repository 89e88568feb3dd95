"""An operator that keeps a ConfigMap with the colour of each Widget."""

import json
import subprocess
from typing import Any

import kopf

WIDGETS = "widgets.v1.$NS.example.com"


@kopf.on.create(WIDGETS)
@kopf.on.update(WIDGETS)
def paint(body: kopf.Body, spec: kopf.Spec, patch: kopf.Patch, **_: Any) -> None:
    tin = {"apiVersion": "v1", "kind": "ConfigMap", "data": {"colour": spec["colour"]}}
    kopf.adopt(tin, strict=True)
    subprocess.run(["kubectl", "apply", "--server-side", "-f", "-"], input=json.dumps(tin), text=True, check=True)
    patch.status["painted"] = spec["colour"]
    kopf.info(body, reason="Painted", message=f"It is {spec['colour']} now.")


@kopf.on.delete(WIDGETS)
def strip(logger: kopf.Logger, **_: Any) -> None:
    logger.info("The paint is stripped.")
