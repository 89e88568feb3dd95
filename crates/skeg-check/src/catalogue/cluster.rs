//! The rules that need a cluster.

use super::{Section, rule};

pub(super) const CLUSTER: Section = Section {
    title: "Deploying",
    is_adjustable: false,
    rules: &[
        rule(
            "cluster/no-context",
            "No such context, or none named",
            "Give `--context`, or `context` in skeg.toml, or start the local cluster. skeg never acts on whichever \
             context happens to be current.",
        ),
        rule(
            "local/machine",
            "Something that this machine lacks for running containers",
            "The message says what follows from it, and the help how to mend it.",
        ),
        rule(
            "local/port",
            "A port of the local cluster that cannot be had on 127.0.0.1",
            "Another program listens there, or the port needs root. Inside the cluster it works all the same.",
        ),
        rule(
            "local/failed",
            "A local cluster that cannot be started, stopped or found",
            "The message names the step, and the file or process in its way.",
        ),
        rule(
            "local/image",
            "An image that cannot be imported, packed or removed",
            "The message names the file and what is wrong with it. The images that were stored before are kept.",
        ),
        rule(
            "local/state",
            "A local cluster whose stored state cannot be read",
            "It is damaged, or a newer skeg wrote it. skeg never replaces it unless you run `skeg local reset`.",
        ),
        rule(
            "cluster/kubeconfig",
            "A kubeconfig that cannot be used",
            "It is read from `--kubeconfig`, `KUBECONFIG` or `~/.kube/config`.",
        ),
        rule(
            "cluster/in-cluster",
            "No credentials of a pod",
            "`--in-cluster` works only in a pod that has its service account's token mounted.",
        ),
        rule(
            "cluster/unreachable",
            "A server that does not answer",
            "Check the address in the kubeconfig, and any proxy or VPN on the way.",
        ),
        rule(
            "cluster/certificate",
            "A server whose certificate is not trusted",
            "The kubeconfig's certificate authority is not the one that signed it, as after a cluster is made anew.",
        ),
        rule(
            "cluster/credential",
            "Credentials that could not be obtained",
            "The kubeconfig's credential plugin is missing or failed. Log in again.",
        ),
        rule(
            "cluster/unauthorized",
            "Credentials that the server rejects",
            "They have expired, or are for another cluster.",
        ),
        rule(
            "cluster/forbidden",
            "A request that your role does not allow",
            "`kubectl auth can-i --list` shows what you may do.",
        ),
        rule(
            "cluster/unexpected",
            "An answer that is not the Kubernetes API's",
            "The address may be that of a proxy or a login page.",
        ),
        rule(
            "snapshot/invalid",
            "A fault in a cluster file",
            "An object with no UID is taken to be typed by hand, and is checked as the API server would check it.",
        ),
        rule("snapshot/version", "A snapshot in another format", "Upgrade skeg, or take the snapshot again."),
        rule(
            "snapshot/partial",
            "Kinds that a snapshot could not list",
            "The file names them, and a verdict that depends on one is `unknown`.",
        ),
        rule("cluster/logs", "Logs that could not be read", "The logs of the other containers were printed."),
        rule(
            "server/unreachable",
            "A `skeg serve` that does not answer",
            "A task that it has acknowledged goes on: `skeg tasks follow ID` takes it up again.",
        ),
        rule(
            "server/certificate",
            "A server whose certificate is not trusted",
            "`--certificate-authority FILE` names the authority that signed it.",
        ),
        rule(
            "server/clear-text",
            "A token that would cross the network in clear",
            "Use `https://` or a tunnel to loopback. `--allow-http` sends it anyway.",
        ),
        rule(
            "server/credential",
            "No token to show a server",
            "It comes from `--token-file`, `SKEG_TOKEN` or a named context. `kubectl create token` makes one.",
        ),
        rule("server/refused", "A request that a server turns down", "The message is the server's own."),
        rule(
            "server/unexpected",
            "An answer that is not that of `skeg serve`",
            "The address may be that of a proxy, a login page or the cluster itself.",
        ),
        rule(
            "server/task",
            "A task that was cancelled, skipped or given up",
            "What it had done stays done, and the same command carries on from there.",
        ),
        rule(
            "source/batch",
            "A fault in a batch file",
            "Each `[releases.NAME]` has a `path`, and needs only other releases of the file, in no cycle.",
        ),
        rule(
            "api/unknown-version",
            "A version of a kind that this cluster does not serve",
            "The finding lists the versions that it does.",
        ),
        rule(
            "api/unavailable",
            "A part of the cluster that does not answer",
            "An aggregated API or a webhook is down. Run the command again when it has recovered.",
        ),
        rule(
            "api/name",
            "An object with no usable name",
            "Later runs find an object by its name, so `generateName` is not enough.",
        ),
        rule(
            "api/missing-namespace",
            "A namespace that is neither in the sources nor in the cluster",
            "skeg makes no namespace that you did not write.",
        ),
        rule(
            "api/conflict",
            "A field that another manager owns",
            "Remove it from the source to leave it to that manager, or take it over with `--force-conflicts`.",
        ),
        rule(
            "api/forbidden",
            "An object that your role may not read or write",
            "Granting a right through RBAC also needs that right.",
        ),
        rule(
            "api/denied",
            "An object that a policy of the cluster refuses",
            "The message is that of the webhook, admission policy or quota.",
        ),
        rule(
            "api/warning",
            "A warning from the server",
            "The object was accepted. Often a field or a version is deprecated.",
        ),
        rule("deploy/cycle", "Objects that each must come after the other", "Remove one of the dependencies."),
        rule("deploy/wait-pattern", "A condition to wait for that is not a regular expression", "Nothing was written."),
        rule(
            "deploy/dependency",
            "A `skeg.dev/depends-on` that names nothing in the sources",
            "It is only a warning in an unnamed run, which may be of a part of the sources.",
        ),
        rule(
            "deploy/foreign",
            "An object that belongs to Helm, or to another release",
            "`--adopt` takes it over in place. The other release then neither updates nor prunes it, though Helm would \
             still delete it.",
        ),
        rule(
            "deploy/immutable",
            "A change to a field that cannot change",
            "`--replace`, or the annotation `skeg.dev/replace`, deletes the object and creates it again. The finding \
             says what that costs.",
        ),
        rule(
            "deploy/protected",
            "A replacement that would delete what is protected",
            "An object that holds data needs `--delete-data`. One that is marked to be kept is never replaced.",
        ),
        rule(
            "release/empty",
            "Sources with no objects",
            "Deploying them would prune the whole release. `skeg down` does that on purpose.",
        ),
        rule("release/too-large", "A release of more than 30,000 objects", "Split it into several."),
        rule(
            "release/no-revision",
            "No such release or revision",
            "A release belongs to one namespace, and keeps its last 10 revisions and the last that succeeded.",
        ),
        rule(
            "release/storage",
            "A history or a lock that cannot be read or written",
            "They are Secrets and a Lease in the release's namespace.",
        ),
        rule(
            "release/damaged",
            "A history that cannot be understood",
            "One of its Secrets was edited or deleted, or a newer skeg wrote it.",
        ),
        rule(
            "release/locked",
            "A release that another run holds",
            "The lock of a run that has died expires in 20 s. A run that cannot renew its own stops writing.",
        ),
        rule(
            "rehearsal/stalls",
            "A rollout that would never finish",
            "It stalled in every trial. A remedy in the help has been rehearsed, and completed. `skeg up` refuses to \
             start such a rollout, unless given `--allow-stall`.",
        ),
        rule(
            "rehearsal/may-stall",
            "A rollout that might never finish",
            "It depends on where pods land, or on help from a Job, an operator or an autoscaler. The finding says which.",
        ),
        rule(
            "rehearsal/unknown",
            "A rollout that skeg cannot predict",
            "It hangs on something that skeg may not read or does not model, which the finding names.",
        ),
        rule(
            "rehearsal/failed",
            "A rehearsal that could not be run",
            "For example, a what-if names a node that the cluster lacks. `skeg up` goes ahead without a verdict.",
        ),
        rule(
            "rollout/unschedulable",
            "A pod that fits on no node",
            "The message is the scheduler's. Ask for less, allow more nodes, or add one that fits.",
        ),
        rule(
            "rollout/image-pull",
            "An image that cannot be pulled",
            "Check its name and tag, and `imagePullSecrets` if it is private.",
        ),
        rule(
            "rollout/missing-config",
            "A ConfigMap, Secret or key that a container needs",
            "Supply it, or mark the reference `optional: true`.",
        ),
        rule(
            "rollout/mount",
            "A volume that cannot be mounted",
            "Its claim is unbound or in use on another node, or what it projects is missing.",
        ),
        rule("rollout/probe", "A probe that fails", "Check its port and path; `skeg logs` shows what the pod says."),
        rule(
            "rollout/cannot-create",
            "A workload whose pods are refused",
            "Commonly by a quota, by Pod Security, or for a missing service account.",
        ),
        rule(
            "rollout/cannot-start",
            "A container that cannot be started",
            "Commonly its command does not exist, or its security context does not fit the image.",
        ),
        rule(
            "rollout/crash",
            "A container that exited",
            "The finding has its last lines. It may be waiting for something that is still starting.",
        ),
        rule(
            "rollout/crash-loop",
            "A container that keeps exiting",
            "Nothing else was still starting, so skeg stopped waiting.",
        ),
        rule(
            "rollout/failed",
            "An object that reports failure",
            "For example a Job that used up its retries, or a Deployment past its progress deadline.",
        ),
        rule(
            "rollout/timeout",
            "An object that was not ready in time",
            "Unless it is rolled back, the cluster carries on by itself: see `skeg status`, or allow longer with `--timeout`. \
             A finalizer waits for its controller: start that, or take it out of `metadata.finalizers`.",
        ),
        rule(
            "rollout/blind",
            "Pods or events that skeg may not read",
            "The rollout goes on, but a failure may go unexplained.",
        ),
    ],
};
