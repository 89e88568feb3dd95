name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: [v*]

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # The lab installs Debian's packages, and makes namespaces and cgroups.
    container:
      image: rust:1.95-bookworm
      options: --privileged --init --cgroupns host --volume /tmp
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: test
    # A binary runs on the glibc that built it, and on later ones.
    runs-on: ubuntu-22.04
    timeout-minutes: 60
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: .ci/package
      - name: Publish, if the tag is the version
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md target/dist/skeg-"${GITHUB_REF_NAME#v}"-*
