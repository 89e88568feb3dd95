apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
clientConnection: {kubeconfig: kubeconfig}
profiles: [{schedulerName: $NS}]
leaderElection:
  resourceNamespace: $NS
  resourceName: scheduler
  # A leader that misses the deadline exits, so it leaves room for a busy machine.
  leaseDuration: 12s
  renewDeadline: 10s
  retryPeriod: 1s
