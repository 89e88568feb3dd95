let app = { app = "web" } in
let http = 8080 in
[
  {
    apiVersion = "apps/v1",
    kind = "Deployment",
    metadata.name = "web",
    spec.selector.matchLabels = app,
    spec.template.metadata.labels = app,
    spec.template.spec = {
      terminationGracePeriodSeconds = 1,
      containers = [
        {
          name = "web",
          image = "busybox:1.35",
          command = ["sh", "-c", "SCRIPT"],
          readinessProbe = { httpGet.port = http, periodSeconds = 1 },
        }
      ],
    },
  },
  {
    apiVersion = "v1",
    kind = "Service",
    metadata.name = "web",
    spec = { selector = app, ports = [{ port = 80, targetPort = http }] },
  },
]
