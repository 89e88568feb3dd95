//! The rules that `skeg check` applies to objects.

use super::{Section, rule};

pub(super) const REFUSED: Section = Section {
    title: "What the API server refuses",
    is_adjustable: true,
    rules: &[
        rule(
            "api/unknown-field",
            "A field that the kind does not have",
            "Usually a misspelling, or a key that is indented wrongly. If the field is newer than skeg's schemas, \
             allow this rule on the object; `skeg up` asks the cluster and needs no such help.",
        ),
        rule(
            "api/wrong-type",
            "A value of the wrong type",
            "YAML reads an unquoted `1`, `yes` or `on` as a number or a boolean, and labels, annotations and `env` \
             values must be strings. Quote the value. `skeg render` refuses it too if it is a name, a label or an \
             annotation.",
        ),
        rule("api/required", "A field that must be set", "The finding points at the map that lacks it."),
        rule(
            "api/invalid",
            "A value that breaks one of the server's rules",
            "These are the rules that no schema states: the form of names, ranges, fields that exclude each other, a \
             selector that must match its template. For a custom resource they are the constraints of its CRD.",
        ),
        rule(
            "api/unknown-kind",
            "A kind that is not served",
            "Check the spelling of `kind` and `apiVersion`. For a custom resource, add its CRD to the sources or \
             install it first.",
        ),
        rule(
            "api/removed-version",
            "An API version that Kubernetes no longer serves",
            "The finding names the version to use. Its fields may differ, so check again after changing it.",
        ),
        rule(
            "unchecked/kind",
            "An object whose schema skeg does not have",
            "Give its CRD with `--crds PATH`, or `crds` in skeg.toml. Deny this rule to be sure that every object is \
             checked.",
        ),
        rule(
            "unchecked/rule",
            "A rule of a CRD that skeg cannot evaluate",
            "The rest of the object was checked. The server applies that rule when the object is deployed.",
        ),
    ],
};

pub(super) const UNWORKABLE: Section = Section {
    title: "What is valid and will not work",
    is_adjustable: true,
    rules: &[
        rule(
            "duplicate/object",
            "The same object twice (an error)",
            "Two objects are the same if group, kind, namespace and name are; the version does not count. Applied in \
             turn, the second would silently undo the first.",
        ),
        rule(
            "duplicate/list-key",
            "Two items with one key in a list (an error)",
            "Lists such as `env` and `ports` are merged by key. `kubectl create` accepts a repeated key, and \
             server-side apply, which skeg uses, refuses it.",
        ),
        rule(
            "reference/missing",
            "A ConfigMap, Secret, claim, service account or role that the sources lack",
            "Without it the pod does not start, or the binding grants nothing. Quiet for optional references and \
             pull secrets, for what Kubernetes supplies, and for what a Job, a StatefulSet or a custom resource in \
             the sources appears to make. `skeg up` warns only if the cluster lacks it too.",
        ),
        rule(
            "reference/missing-key",
            "A key that its ConfigMap or Secret lacks",
            "The container does not start. Quiet if the reference is optional, or the object has no data at all and \
             so is filled by something else.",
        ),
        rule(
            "service/no-pods",
            "A Service that selects no pod",
            "Connections to it are refused. Quiet in `kube-system`; where a custom resource has the selected labels \
             or is named by one, since its operator may make the pods; and for a label that no pod has, if a role \
             allows relabelling pods.",
        ),
        rule(
            "service/no-port",
            "A Service whose target port no selected pod declares",
            "A name that no pod declares gets no endpoints. A number is reported only if every container declares \
             ports, and no argument, variable or probe has that number.",
        ),
        rule(
            "ingress/no-backend",
            "An Ingress that names a missing Service or port",
            "The route answers with an error. A backend names the Service's own port, not the pod's.",
        ),
        rule(
            "autoscaler/no-target",
            "An autoscaler whose workload the sources lack",
            "It scales nothing. `apiVersion`, `kind` and `name` of `scaleTargetRef` must all be the workload's.",
        ),
        rule(
            "budget/no-pods",
            "A disruption budget that selects no pod",
            "It protects nothing. Quiet in the same cases as `service/no-pods`.",
        ),
        rule(
            "budget/blocks-eviction",
            "A disruption budget that allows no eviction",
            "With `maxUnavailable: 0`, or a `minAvailable` of all replicas, draining a node never ends, and neither \
             does an upgrade of the cluster. Percentages round up. For a workload with an autoscaler, `maxReplicas` \
             counts.",
        ),
        rule(
            "pod/security",
            "A pod that its namespace's Pod Security level refuses",
            "The workload is accepted and then makes no pods. The level is the label \
             `pod-security.kubernetes.io/enforce` of a Namespace in the sources, and the standards are those of the \
             Kubernetes version that skeg knows.",
        ),
        rule(
            "claim/shared",
            "Several replicas on a claim that one node can mount",
            "With `ReadWriteOnce`, replicas on other nodes never start; with `ReadWriteOncePod`, only one replica \
             does. Quiet for `ReadWriteOnce` if the pods are tied to one node.",
        ),
        rule(
            "claim/surge",
            "A rolling update on a claim that one node can mount",
            "The new pod must be ready before the old one stops, and on another node it cannot mount the claim until \
             then. Use the strategy `Recreate`.",
        ),
        rule(
            "port/probe",
            "A probe on another port than the one declared for it",
            "A probe by a name that its container lacks never succeeds. An undeclared number is reported if the \
             container has a port named for health checks, or has only one port, and no argument or variable has \
             that number.",
        ),
        rule(
            "port/scrape",
            "A Prometheus annotation that misses the metrics port",
            "The pod or Service has a port named for metrics, and `prometheus.io/port` gives another number.",
        ),
        rule(
            "script/wait-loop",
            "A shell loop that cannot wait",
            "`until COMMAND || true` ends at once, whatever the command does, so the pod starts before what it waits \
             for is there.",
        ),
        rule(
            "image/floating-tag",
            "An image with no tag, or `latest`",
            "Replicas that start at different times run different code, a new push starts no rollout, and a rollback \
             restores nothing. Quiet with a digest, or `imagePullPolicy: Never`.",
        ),
        rule(
            "image/invalid",
            "A name that no image can have",
            "The server accepts it, and the kubelet never starts the container. Usually a variable such as `${TAG}` \
             that nothing has filled in. `up` gives up as soon as the kubelet says so.",
        ),
        rule(
            "resources/memory-unit",
            "Memory in the wrong unit",
            "`32m` is 32 thousandths of a byte, and `512` is 512 bytes. With a limit under 1 MiB the container never \
             starts, and with such a request the scheduler keeps no room for it.",
        ),
        rule(
            "rbac/cluster-admin",
            "A binding that grants the whole cluster",
            "A ClusterRoleBinding to `cluster-admin`, or to a role that allows everything or can gain it through \
             `bind`, `escalate` or `impersonate`. Whoever takes over one pod with that account owns the cluster.",
        ),
        rule(
            "yaml/boolean-key",
            "A key that YAML turns into `true` or `false`",
            "kubectl reads the keys `y`, `yes`, `on`, `n`, `no` and `off` as booleans, so `on: push` is stored as \
             `true: push`. Quote the key.",
        ),
    ],
};
