let Service = import "skeg-k8s/v1/Service.ncl" in
let Deployment = import "skeg-k8s/apps/v1/Deployment.ncl" in
let PersistentVolumeClaim = import "skeg-k8s/v1/PersistentVolumeClaim.ncl" in
let PodDisruptionBudget = import "skeg-k8s/policy/v1/PodDisruptionBudget.ncl" in
let PodSpec = import "skeg-k8s/common/PodSpec.ncl" in
let { name, token_secret, when, .. } = import "common.ncl" in
fun mode settings =>
  let labels = { "app.kubernetes.io/name" = name } in
  let metadata = { include [name, labels], namespace = settings.namespace } in
  let api_port = 9090 in
  let metrics_port = 9091 in
  let paths = { data = "/var/lib/orchestrator", tls = "/etc/orchestrator/tls" } in
  let has_claim = settings.storage == 'filesystem in
  let has_tls = settings.tls_secret != null in

  let set = fun key setting => { name = "ORCHESTRATOR_%{key}", value = std.to_string setting } in
  let env =
    [
      set "MODE" mode,
      set "SERVER_HOST" "0.0.0.0",
      set "STORAGE_BACKEND" settings.storage,
      set "QUEUE_MAX_CONCURRENT_TASKS" settings.concurrent_tasks,
      set "BATCH_PARALLEL_LIMIT" settings.batch_parallel_limit,
      set "LOG_LEVEL" settings.log_level,
      { name = "POD_NAME", valueFrom.fieldRef.fieldPath = "metadata.name" },
      { name = "POD_NAMESPACE", valueFrom.fieldRef.fieldPath = "metadata.namespace" },
    ]
    @ when (mode == 'solo) [set "TOKEN_SECRET" token_secret]
    @ when has_claim [set "STORAGE_PATH" paths.data]
    @ when has_tls [set "TLS_CERTIFICATE" "%{paths.tls}/tls.crt", set "TLS_KEY" "%{paths.tls}/tls.key"]
  in

  # That port never has TLS.
  let probe = fun path => { httpGet = { include path, port = "metrics" }, timeoutSeconds = 5 } in
  let container = {
    include [name, env],
    image = settings.image,
    ports = [{ name = "api", containerPort = api_port }, { name = "metrics", containerPort = metrics_port }],
    # No port is open until the queue has been read, which takes longer the more there is.
    startupProbe = probe "/health" & { periodSeconds = 1, failureThreshold = 300 },
    readinessProbe = probe "/ready" & { periodSeconds = 2, failureThreshold = 2 },
    livenessProbe = probe "/health",
    resources = { requests = { cpu = settings.cpu, memory = settings.memory }, limits.memory = settings.memory_limit },
    securityContext = { allowPrivilegeEscalation = false, readOnlyRootFilesystem = true, capabilities.drop = ["ALL"] },
    volumeMounts =
      when has_claim [{ name = "data", mountPath = paths.data }]
      @ when has_tls [{ name = "tls", mountPath = paths.tls, readOnly = true }],
  }
  in

  let pod | PodSpec = {
    serviceAccountName = name,
    terminationGracePeriodSeconds = 30,
    # They would bring ORCHESTRATOR_PORT and the like in among the settings.
    enableServiceLinks = false,
    securityContext = {
      runAsNonRoot = settings.user != 0,
      runAsUser = settings.user,
      runAsGroup = settings.user,
      fsGroup = settings.user,
      # Otherwise each start would open the server's private files to the group.
      fsGroupChangePolicy = "OnRootMismatch",
      seccompProfile.type = "RuntimeDefault",
    },
    containers = [container],
    volumes =
      when has_claim [{ name = "data", persistentVolumeClaim.claimName = metadata.name }]
      @ when has_tls [{ name = "tls", secret.secretName = settings.tls_secret }],
    affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution = [
      {
        weight = 100,
        podAffinityTerm = { labelSelector.matchLabels = labels, topologyKey = "kubernetes.io/hostname" },
      },
    ],
    tolerations =
      ["not-ready", "unreachable"]
      |> std.array.map (fun state =>
        { key = "node.kubernetes.io/%{state}", operator = "Exists", effect = "NoExecute", tolerationSeconds = 60 }
      ),
  }
  in

  # With this, `skeg up` prints a sign-in link, and `--server` finds the token by itself, on the local cluster.
  let service_metadata = metadata & (if mode == 'solo then { annotations."skeg.dev/sign-in" = token_secret } else {}) in
  let scheme = if has_tls then "https" else "http" in
  let service_port = { name = "api", port = api_port, targetPort = "api", appProtocol = scheme } in
  [
    {
      metadata = service_metadata,
      spec = { type = std.to_string settings.service_type, selector = labels, ports = [service_port] },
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
          annotations = { "prometheus.io/scrape" = "true", "prometheus.io/port" = std.to_string metrics_port },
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
