{
  solo = {
    replicas = 1,
    storage = 'filesystem,
    concurrent_tasks = 2,
    batch_parallel_limit = 2,
    # Only the local cluster has the packed image, and it publishes on 127.0.0.1 alone.
    image,
    service_type = if image == (import "common.ncl").packed_image then 'LoadBalancer else 'ClusterIP,
    cpu = "10m",
    memory = "64Mi",
  },
  multiuser = {
    replicas = 1,
    storage = 'filesystem,
    concurrent_tasks = 8,
    batch_parallel_limit = 4,
    cpu = "100m",
    memory = "128Mi",
  },
  cicd = {
    replicas = 1,
    storage = 'memory,
    concurrent_tasks = 16,
    batch_parallel_limit = 8,
    cpu = "100m",
    memory = "256Mi",
  },
  enterprise = {
    replicas = 3,
    storage = 'kubernetes,
    concurrent_tasks = 32,
    batch_parallel_limit = 8,
    cpu = "100m",
    memory = "256Mi",
  },
}
