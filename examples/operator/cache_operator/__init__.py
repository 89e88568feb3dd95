"""An operator that runs a StatefulSet of shards, and their Service, for each Cache."""
