name: it runs in parallel up to the completions that are left
nodes: [{name: a}]
steps:
- apply: [{kind: Job, metadata: {name: work}, spec: {completions: 3, parallelism: 2, template: {spec: {nodeSelector: {pool: none}}}}}]
- stays: [{kind: Job, where: {status: {active: 2}}}, {kind: Pod, count: 2}]
- patch: &succeed {kind: Pod, where: {status: {phase: Pending}}, subresource: status, with: {status: {phase: Succeeded}}}
- expect: [{kind: Job, where: {status: {active: 2, succeeded: 1}}}]
- patch: *succeed
- stays: [{kind: Job, where: {status: {active: 1, succeeded: 2}}}]
- patch: *succeed
- expect:
  - {kind: Job, where: {status: {succeeded: 3, completionTime: ~T, conditions: [{type: Complete, status: "True"}]}}}
  - {kind: Pod, count: 3, where: {metadata: {finalizers: null}}}
---
name: failures are retried after a pause, up to the limit
steps:
- apply: [{kind: Job, metadata: {name: work}, spec: {backoffLimit: 1}}]
- expect: [{kind: Job, where: {status: {active: 1}}}]
- patch: &fail {kind: Pod, where: {status: {phase: Pending}}, subresource: status, with: {status: {phase: Failed}}}
- expect: [{kind: Job, where: {status: {active: 1, failed: 1}}}]
- patch: *fail
- expect: [{kind: Job, where: {status: {failed: 2, conditions: [{type: Failed, reason: BackoffLimitExceeded}]}}}]
---
name: a failure policy can fail the Job at once
steps:
- apply: [{kind: Job, metadata: {name: work}, spec: {podFailurePolicy: {rules: [{action: FailJob, onPodConditions: [{type: Broken}]}]}}}]
- expect: [{kind: Job, where: {status: {active: 1}}}]
- patch: {kind: Pod, subresource: status, with: {status: {phase: Failed, conditions: [{type: Broken, status: "True"}]}}}
- expect: [{kind: Job, where: {status: {conditions: [{type: Failed, reason: PodFailurePolicy}]}}}]
---
name: an Indexed Job numbers its pods, and its TTL removes it
steps:
- apply: [{kind: Job, metadata: {name: work}, spec: {completionMode: Indexed, completions: 2, parallelism: 2, ttlSecondsAfterFinished: 1}}]
- expect: [{kind: Pod, count: 2}]
- patch: {kind: Pod, where: {spec: {hostname: work-1}}, subresource: status, with: &done {status: {phase: Succeeded}}}
- expect: [{kind: Job, where: {status: {completedIndexes: "1"}}}]
- patch: {kind: Pod, where: {spec: {hostname: work-0}}, subresource: status, with: *done}
- expect: [{kind: Job, count: 0}, {kind: Pod, count: 0}]
---
name: a suspended Job has no pods, and its deadline runs once it resumes
steps:
- apply: [{kind: Job, metadata: {name: work}, spec: {suspend: true, activeDeadlineSeconds: 2}}]
- stays: [{kind: Pod, count: 0}, {kind: Job, where: {status: {conditions: [{type: Suspended, status: "True"}]}}}]
- patch: {kind: Job, name: work, with: {spec: {suspend: false}}}
- expect: [{kind: Pod, count: 0}, {kind: Job, where: {status: {conditions: [{type: Failed, reason: DeadlineExceeded}]}}}]
---
name: a CronJob starts a Job on its schedule unless it is suspended
steps:
- apply:
  - {kind: CronJob, metadata: {name: active}, spec: {schedule: "* * * * *", concurrencyPolicy: Forbid}}
  - {kind: CronJob, metadata: {name: resting}, spec: {schedule: "* * * * *", suspend: true}}
- stays:
  - {kind: Job, count: 1}
  - {kind: CronJob, name: active, where: {status: {lastScheduleTime: "~:00Z", active: [{name: ~active-}]}}}
