"""Prints the licences and notices of the crates that skeg links on this platform. Run it from the top folder."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

NOTICE_FILE = re.compile(r"((un)?licen[cs]e|copying|copyright|notice)(?!.*\.(rs|ya?ml)$)", re.IGNORECASE)
DEBIAN = Path("/usr/share/common-licenses")
RULE = "=" * 100

PREFACE = """\
skeg is under the MIT licence or the Apache License 2.0, at your option. It is linked with the Rust standard
library, whose notices are in NOTICES-rust.html, and with the crates below, each under its own terms. The source
of each is published under that name and version in Rust's package registry, and `cargo vendor` in skeg's source
fetches it. None has been changed. Where a crate offers the MPL or the LGPL, skeg takes the MPL.

The malachite crates, which Nickel uses for its numbers, are covered by the GNU Lesser General Public License,
version 3. It follows below, with the GNU General Public License that it builds on. You may change those crates and
link skeg with your version: name it under `[patch.crates-io]` in skeg's Cargo.toml, and run `cargo build --release`.
A build with `--no-default-features` has neither Nickel nor malachite.
"""


@dataclass(frozen=True, order=True)
class Crate:
    title: str
    licence: str
    authors: str
    folder: Path


def main() -> None:
    crates = linked_crates()
    users: defaultdict[str, list[str]] = defaultdict(list)
    for crate in crates:
        for text in dict.fromkeys(text.strip() for text in own_texts(crate) or standard_texts(crate)):
            users[text].append(crate.title)
    print(PREFACE)
    for crate in crates:
        print(f"{crate.title}: {crate.licence}")
    for text, titles in users.items():
        print("", RULE, *titles, RULE, "", text, sep="\n")


def linked_crates() -> list[Crate]:
    # `cargo metadata` alone would count the features and dependencies that only tests have.
    tree = cargo("tree", "--package", "skeg", "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    crates = (
        Crate(
            title=f"{package['name']} v{package['version']}",
            licence=package["license"] or "as its own file says",
            authors=", ".join(package["authors"]) or f"the authors of {package['name']}",
            folder=Path(package["manifest_path"]).parent,
        )
        for package in json.loads(cargo("metadata", "--format-version", "1"))["packages"]
        if package["source"]
    )
    return sorted(crate for crate in crates if crate.title in linked)


def own_texts(crate: Crate) -> list[str]:
    """At any depth, since code that a crate took in has its notice beside it."""
    paths = sorted(path for path in crate.folder.rglob("*") if NOTICE_FILE.match(path.name) and path.is_file())
    return [path.read_text("utf-8", "replace") for path in paths]


def standard_texts(crate: Crate) -> list[str]:
    """For a crate that names its licence and does not include it."""
    match crate.licence:
        case "MIT":
            ours = Path("LICENSE-MIT").read_text()
            return [f"Copyright (c) {crate.authors}\n\n{ours[ours.index('Permission is') :]}"]
        case "Apache-2.0":
            return [(DEBIAN / "Apache-2.0").read_text()]
        case "LGPL-3.0-only":
            return [f"Copyright (c) {crate.authors}", *((DEBIAN / name).read_text() for name in ["LGPL-3", "GPL-3"])]
    sys.exit(f"{crate.title} does not include its licence, {crate.licence}: add a case for that to {__file__}")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


if __name__ == "__main__":
    main()
