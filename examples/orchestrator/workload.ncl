let ConfigMap = import "skeg-k8s/v1/ConfigMap.ncl" in
let Service = import "skeg-k8s/v1/Service.ncl" in
let Deployment = import "skeg-k8s/apps/v1/Deployment.ncl" in
let PersistentVolumeClaim = import "skeg-k8s/v1/PersistentVolumeClaim.ncl" in
let PodDisruptionBudget = import "skeg-k8s/policy/v1/PodDisruptionBudget.ncl" in
let PodSpec = import "skeg-k8s/common/PodSpec.ncl" in
fun mode settings =>
  let name = "orchestrator" in
  let labels = { "app.kubernetes.io/name" = name } in
  let metadata = { include [name, labels], namespace = settings.namespace } in
  let port = { http = 9090, metrics = 9091 } in
  let user = 1000 in
  let data_path = "/var/lib/orchestrator" in
  let has_claim = settings.storage == 'filesystem in
  let when = fun condition items => if condition then items else [] in

  let config = {
    ORCHESTRATOR_MODE = std.to_string mode,
    ORCHESTRATOR_SERVER_HOST = "0.0.0.0",
    ORCHESTRATOR_SERVER_PORT = std.to_string port.http,
    ORCHESTRATOR_STORAGE_BACKEND = std.to_string settings.storage,
    ORCHESTRATOR_STORAGE_PATH = data_path,
    ORCHESTRATOR_QUEUE_MAX_CONCURRENT_TASKS = std.to_string settings.concurrent_tasks,
    ORCHESTRATOR_BATCH_PARALLEL_LIMIT = std.to_string settings.parallel_batches,
    ORCHESTRATOR_LOG_LEVEL = std.to_string settings.log_level,
  }
  in

  let container = {
    securityContext = { allowPrivilegeEscalation = false, readOnlyRootFilesystem = true, capabilities.drop = ["ALL"] },
    resources = { requests = { cpu = settings.cpu, memory = settings.memory }, limits.memory = settings.memory },
    volumeMounts = [{ name = "data", mountPath = data_path }],
  }
  in
  let health = { httpGet = { path = "/health", port = "http" }, timeoutSeconds = 3 } in

  let pod | PodSpec = {
    serviceAccountName = name,
    terminationGracePeriodSeconds = 30,
    securityContext = { runAsNonRoot = true, runAsUser = user, fsGroup = user, seccompProfile.type = "RuntimeDefault" },
    initContainers = [
      container
      & {
        name = "wait-for-storage",
        image = "example.com/busybox:1.35",
        command = ["sh", "-c", "until touch %{data_path}/.writable; do sleep 2; done"],
      },
    ],
    containers = [
      container
      & {
        include name,
        image = settings.image,
        ports = [{ name = "http", containerPort = port.http }, { name = "metrics", containerPort = port.metrics }],
        envFrom = [{ configMapRef.name = metadata.name }],
        env = [
          { name = "POD_NAME", valueFrom.fieldRef.fieldPath = "metadata.name" },
          { name = "POD_NAMESPACE", valueFrom.fieldRef.fieldPath = "metadata.namespace" },
        ],
        readinessProbe = health & { periodSeconds = 5 },
        livenessProbe = health & { initialDelaySeconds = 15, periodSeconds = 10 },
      },
    ],
    volumes = [
      { name = "data" } & (if has_claim then { persistentVolumeClaim.claimName = metadata.name } else { emptyDir = {} }),
    ],
    affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution = [
      { weight = 100, podAffinityTerm = { labelSelector.matchLabels = labels, topologyKey = "kubernetes.io/hostname" } },
    ],
    tolerations =
      ["not-ready", "unreachable"]
      |> std.array.map (fun state =>
        { key = "node.kubernetes.io/%{state}", operator = "Exists", effect = "NoExecute", tolerationSeconds = 60 }
      ),
  }
  in

  [
    { include metadata, data = config } | ConfigMap,
    {
      include metadata,
      spec = { selector = labels, ports = [{ name = "http", port = 80, targetPort = "http" }] },
    } | Service,
    {
      include metadata,
      spec = {
        replicas = settings.replicas,
        revisionHistoryLimit = 5,
        selector.matchLabels = labels,
        # Only the store in Kubernetes can serve an old pod and a new one at once.
        strategy =
          if settings.storage == 'kubernetes then
            { type = "RollingUpdate", rollingUpdate = { maxSurge = 1, maxUnavailable = 0 } }
          else
            { type = "Recreate" },
        template.metadata = {
          include labels,
          annotations = {
            "prometheus.io/scrape" = "true",
            "prometheus.io/port" = std.to_string port.metrics,
            # Pods read their settings once, so new settings must make new pods.
            "example.com/config-hash" = config |> std.serialize 'Json |> std.hash 'Sha256,
          },
        },
        template.spec = pod,
      },
    } | Deployment,
  ]
  @ when has_claim [
    {
      include metadata,
      spec = { accessModes = ["ReadWriteOnce"], resources.requests.storage = settings.claim_size },
    } | PersistentVolumeClaim,
  ]
  @ when (settings.replicas > 1) [
    {
      include metadata,
      spec = { maxUnavailable = 1, selector.matchLabels = labels },
    } | PodDisruptionBudget,
  ]
