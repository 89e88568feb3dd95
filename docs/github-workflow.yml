# Copy this to .github/workflows/skeg.yml. docs/ci.md lists the variables, secrets and environments that it needs.
name: skeg

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

defaults:
  run:
    shell: bash

# Values reach the scripts only as variables, so that no name or title is ever read as a command.
env:
  # The folder with skeg.toml, and the environment there that names the context, the namespace and the release.
  PROJECT: .
  ENVIRONMENT: production
  SNAPSHOT: cluster.json

jobs:
  # This needs no credentials, so it runs for forks too.
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - &checkout
        uses: actions/checkout@v5
        with:
          persist-credentials: false
      - &install
        name: Install skeg
        env:
          URL: ${{ vars.SKEG_URL }}
          SHA256: ${{ vars.SKEG_SHA256 }}
        working-directory: ${{ runner.temp }}
        run: |
          curl --fail --silent --show-error --location --output skeg.tar.gz "$URL"
          sha256sum --check <<<"$SHA256  skeg.tar.gz"
          tar --extract --file skeg.tar.gz --strip-components 1 --one-top-level=skeg
          echo "$PWD/skeg/bin" >>"$GITHUB_PATH"
      - name: Check
        run: skeg check "$PROJECT" --env "$ENVIRONMENT" --format github
      - name: Rehearse
        run: skeg rehearse "$PROJECT" --env "$ENVIRONMENT" --cluster "$SNAPSHOT" --format github

  plan:
    if: github.event.pull_request.head.repo.full_name == github.repository
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: plan
    permissions:
      contents: read
      pull-requests: write
    steps:
      - *checkout
      - *install
      - &credentials
        name: Write the kubeconfig
        env:
          CONTENT: ${{ secrets.KUBECONFIG }}
        run: |
          umask 077
          printenv CONTENT >"$RUNNER_TEMP/kubeconfig"
          echo "KUBECONFIG=$RUNNER_TEMP/kubeconfig" >>"$GITHUB_ENV"
      - name: Plan
        run: skeg plan "$PROJECT" --env "$ENVIRONMENT" --format markdown >"$RUNNER_TEMP/plan.md"
      - name: Comment, also on a plan that cannot go ahead
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          if [ -s "$RUNNER_TEMP/plan.md" ]; then
            gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/plan.md"
          fi

  deploy:
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-24.04
    # Longer than skeg's own timeout and a rollback together.
    timeout-minutes: 30
    environment: production
    concurrency: deploy-production
    steps:
      - *checkout
      - *install
      - *credentials
      - name: Deploy
        run: skeg up "$PROJECT" --env "$ENVIRONMENT" --yes
