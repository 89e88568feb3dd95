- id: skeg-check
  name: skeg check
  description: Finds what the Kubernetes API server would refuse, and what would not work. It needs skeg on the PATH.
  entry: skeg check
  language: system
  # Objects refer to each other, so a change to one file, or its deletion, can break another.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
