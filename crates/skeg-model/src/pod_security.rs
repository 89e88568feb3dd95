//! The Pod Security Standards, as the admission plugin of Kubernetes 1.34 enforces them.

use std::fmt;

use crate::{FieldPath, Located, Value};

/// The label by which a namespace chooses its level.
pub const ENFORCE_LABEL: &str = "pod-security.kubernetes.io/enforce";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Privileged,
    Baseline,
    Restricted,
}

/// One control that a pod fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// What Kubernetes calls the fault: `hostPath volumes`.
    pub phrase: &'static str,
    /// What the control asks for.
    pub remedy: &'static str,
    /// From the pod's root, and never none. A field that the control wants set may be absent.
    pub fields: Vec<FieldPath>,
}

struct Control {
    levels: &'static [Level],
    phrase: &'static str,
    remedy: &'static str,
    faults: for<'a> fn(&Pod<'a>) -> Vec<Located<'a>>,
}

struct Pod<'a> {
    root: Located<'a>,
    containers: Vec<Located<'a>>,
}

const BASELINE: &[Level] = &[Level::Baseline];
const RESTRICTED: &[Level] = &[Level::Restricted];
const BOTH: &[Level] = &[Level::Baseline, Level::Restricted];

const APP_ARMOR_PHRASE: &str = "forbidden AppArmor profile";
const APP_ARMOR_ANNOTATION: &str = "container.apparmor.security.beta.kubernetes.io/";
const CONFINED: &str = "RuntimeDefault Localhost";
const DEFAULT_CAPABILITIES: &str =
    "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT";
const SELINUX_TYPES: &str = "container_t container_init_t container_kvm_t container_engine_t";
const SAFE_SYSCTLS: &str = "kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.ip_local_reserved_ports \
    net.ipv4.ip_unprivileged_port_start net.ipv4.ping_group_range net.ipv4.tcp_fin_timeout \
    net.ipv4.tcp_keepalive_intvl net.ipv4.tcp_keepalive_probes net.ipv4.tcp_keepalive_time net.ipv4.tcp_rmem \
    net.ipv4.tcp_syncookies net.ipv4.tcp_wmem";
const SAFE_VOLUMES: &str = "configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret";
const HANDLERS: [&str; 5] =
    ["livenessProbe", "readinessProbe", "startupProbe", "lifecycle.postStart", "lifecycle.preStop"];

/// In the order in which Kubernetes lists them.
const CONTROLS: &[Control] = &[
    Control {
        levels: BOTH,
        phrase: APP_ARMOR_PHRASE,
        remedy: "use the AppArmor profile `RuntimeDefault` or `Localhost`",
        faults: app_armor,
    },
    Control {
        levels: BASELINE,
        phrase: "non-default capabilities",
        remedy: "add only capabilities that containers have by default",
        faults: |pod| outside(pod.in_containers("securityContext.capabilities.add.*"), DEFAULT_CAPABILITIES),
    },
    Control {
        levels: BOTH,
        phrase: "host namespaces",
        remedy: "remove `hostNetwork`, `hostPID` and `hostIPC`",
        faults: |pod| {
            let flags = ["spec.hostNetwork", "spec.hostPID", "spec.hostIPC"].map(|way| pod.root.all(way));
            only(flags.concat(), Value::is_true)
        },
    },
    Control {
        levels: BASELINE,
        phrase: "hostPath volumes",
        remedy: "use a claim or an `emptyDir`",
        faults: |pod| pod.root.all("spec.volumes.*.hostPath"),
    },
    Control { levels: BOTH, phrase: "hostPort", remedy: "reach the port through a Service", faults: host_ports },
    Control {
        levels: BOTH,
        phrase: "probe or lifecycle host",
        remedy: "remove `host` from probes and hooks",
        faults: |pod| {
            let ways = HANDLERS.iter().flat_map(|it| [format!("{it}.httpGet.host"), format!("{it}.tcpSocket.host")]);
            outside(ways.flat_map(|way| pod.in_containers(&way)).collect(), "")
        },
    },
    Control {
        levels: BOTH,
        phrase: "privileged",
        remedy: "remove `privileged`",
        faults: |pod| only(pod.in_containers("securityContext.privileged"), Value::is_true),
    },
    Control {
        levels: BOTH,
        phrase: "procMount",
        remedy: "remove `procMount`",
        faults: |pod| outside(pod.in_containers("securityContext.procMount"), "Default"),
    },
    Control {
        levels: BOTH,
        phrase: "seLinuxOptions",
        remedy: "set no SELinux user or role, and only a container type",
        faults: |pod| {
            let allowed = [("type", SELINUX_TYPES), ("user", ""), ("role", "")];
            allowed.map(|(key, values)| outside(pod.in_contexts(&format!("seLinuxOptions.{key}")), values)).concat()
        },
    },
    Control {
        levels: BASELINE,
        phrase: "seccompProfile",
        remedy: "use the seccomp profile `RuntimeDefault` or `Localhost`",
        faults: |pod| outside(pod.in_contexts("seccompProfile.type"), CONFINED),
    },
    Control {
        levels: BOTH,
        phrase: "forbidden sysctls",
        remedy: "set only the sysctls that Kubernetes counts as safe",
        faults: |pod| outside(pod.root.all("spec.securityContext.sysctls.*.name"), SAFE_SYSCTLS),
    },
    Control {
        levels: BOTH,
        phrase: "hostProcess",
        remedy: "remove `hostProcess`",
        faults: |pod| only(pod.in_contexts("windowsOptions.hostProcess"), Value::is_true),
    },
    Control {
        levels: RESTRICTED,
        phrase: "allowPrivilegeEscalation != false",
        remedy: "set `securityContext.allowPrivilegeEscalation: false` in each container",
        faults: |pod| {
            pod.unless_windows(only(pod.each("allowPrivilegeEscalation"), |flag| flag.as_bool() != Some(false)))
        },
    },
    Control {
        levels: RESTRICTED,
        phrase: "unrestricted capabilities",
        remedy: "drop the capabilities `ALL` in each container, and add at most `NET_BIND_SERVICE`",
        faults: |pod| {
            let kept = only(pod.each("capabilities"), |it| !it["drop"].items().iter().any(|name| *name == "ALL"));
            let added = outside(pod.in_containers("securityContext.capabilities.add.*"), "NET_BIND_SERVICE");
            pod.unless_windows([kept, added].concat())
        },
    },
    Control {
        levels: RESTRICTED,
        phrase: "restricted volume types",
        remedy: "reach other storage through a claim",
        faults: |pod| {
            let is_safe = |key: &str| key == "name" || is_among(key, SAFE_VOLUMES);
            let volumes = pod.root.all("spec.volumes.*");
            let sources = volumes.iter().flat_map(|volume| {
                volume.entries().iter().filter(|(key, _)| !is_safe(key)).map(|(key, _)| volume.field(key))
            });
            sources.filter(|source| !source.is_null()).collect()
        },
    },
    Control {
        levels: RESTRICTED,
        phrase: "runAsNonRoot != true",
        remedy: "set `securityContext.runAsNonRoot: true` in the pod",
        faults: |pod| pod.inherited("runAsNonRoot", Value::is_true),
    },
    Control {
        levels: RESTRICTED,
        phrase: "runAsUser=0",
        remedy: "run as another user than 0",
        faults: |pod| only(pod.in_contexts("runAsUser"), |user| user.as_int() == Some(0)),
    },
    Control {
        levels: RESTRICTED,
        phrase: "seccompProfile",
        remedy: "set `securityContext.seccompProfile.type: RuntimeDefault` in the pod",
        faults: |pod| pod.unless_windows(pod.inherited("seccompProfile", |it| is_among(it["type"].text(), CONFINED))),
    },
];

/// The controls of `level` that a pod fails. `pod` has its `metadata` and `spec`, with or without defaults.
pub fn breaches(pod: &Value, level: Level) -> Vec<Breach> {
    let root = Located::root(pod);
    let pod = Pod { containers: root.containers(), root };
    let breach = |control: &Control| {
        let faults = (control.faults)(&pod);
        let first = faults.first()?;
        // Annotations are each listed, and profile types once.
        let is_plural = control.phrase == APP_ARMOR_PHRASE
            && faults[1..].iter().any(|it| it.value != first.value || it.path.starts_with(&crate::path!["metadata"]));
        Some(Breach {
            phrase: if is_plural { "forbidden AppArmor profiles" } else { control.phrase },
            remedy: control.remedy,
            fields: faults.into_iter().map(|fault| fault.path).collect(),
        })
    };
    CONTROLS.iter().filter(|control| control.levels.contains(&level)).filter_map(breach).collect()
}

impl Level {
    /// The level that a namespace with these labels enforces. Kubernetes takes an unknown one for the strictest.
    pub fn enforced_by(labels: &Value) -> Self {
        match labels[ENFORCE_LABEL].as_str() {
            None | Some("privileged") => Self::Privileged,
            Some("baseline") => Self::Baseline,
            Some(_) => Self::Restricted,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Privileged => "privileged",
            Self::Baseline => "baseline",
            Self::Restricted => "restricted",
        })
    }
}

impl<'a> Pod<'a> {
    fn in_containers(&self, way: &str) -> Vec<Located<'a>> {
        self.containers.iter().flat_map(|container| container.all(way)).collect()
    }

    /// What the security contexts of the pod and its containers set.
    fn in_contexts(&self, way: &str) -> Vec<Located<'a>> {
        let contexts = [self.root.all("spec.securityContext"), self.in_containers("securityContext")].concat();
        contexts.iter().flat_map(|context| context.all(way)).collect()
    }

    /// A field of each container's security context, set or not.
    fn each(&self, key: &str) -> Vec<Located<'a>> {
        self.containers.iter().map(|container| container.field("securityContext").field(key)).collect()
    }

    /// For a setting that containers take from the pod: where it is wrong or, failing that, where it is missing.
    fn inherited(&self, key: &str, is_right: impl Fn(&Value) -> bool) -> Vec<Located<'a>> {
        let wrong = only(self.in_contexts(key), |value| !is_right(value));
        let is_left_to_containers = self.root["spec"]["securityContext"][key].is_null();
        if wrong.is_empty() && is_left_to_containers { only(self.each(key), Value::is_null) } else { wrong }
    }

    fn unless_windows(&self, faults: Vec<Located<'a>>) -> Vec<Located<'a>> {
        if self.root["spec"]["os"]["name"] == "windows" { Vec::new() } else { faults }
    }
}

fn app_armor<'a>(pod: &Pod<'a>) -> Vec<Located<'a>> {
    let mut faults = outside(pod.in_contexts("appArmorProfile.type"), CONFINED);
    let annotations = pod.root.field("metadata").field("annotations");
    for (key, profile) in annotations.entries() {
        let is_confined = matches!(profile.text(), "" | "runtime/default") || profile.text().starts_with("localhost/");
        if key.starts_with(APP_ARMOR_ANNOTATION) && !is_confined {
            faults.push(annotations.field(key));
        }
    }
    faults
}

/// On the host's network, every port becomes a host port when the pod is made.
fn host_ports<'a>(pod: &Pod<'a>) -> Vec<Located<'a>> {
    let way = if pod.root["spec"]["hostNetwork"].is_true() { "ports.*.containerPort" } else { "ports.*.hostPort" };
    only(pod.in_containers(way), |port| port.as_int() != Some(0))
}

fn only(mut values: Vec<Located<'_>>, is_fault: impl Fn(&Value) -> bool) -> Vec<Located<'_>> {
    values.retain(|value| is_fault(value));
    values
}

/// The strings that are neither empty nor among the words of `allowed`.
fn outside<'a>(values: Vec<Located<'a>>, allowed: &str) -> Vec<Located<'a>> {
    only(values, |value| !value.text().is_empty() && !is_among(value.text(), allowed))
}

fn is_among(text: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == text)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pods, each with the phrases that Kubernetes 1.34 gave for it at each level.
    const RECORDED: &str = include_str!("pod_security.jsonl");

    #[test]
    fn agrees_with_kubernetes() {
        for line in RECORDED.lines() {
            let case: Value = serde_json::from_str(line).expect("a case is JSON");
            assert_eq!(breaches(&case, Level::Privileged), []);
            for level in BOTH {
                let phrases: Value = breaches(&case, *level).iter().map(|breach| breach.phrase).collect();
                assert_eq!(phrases, case[level.to_string().as_str()], "{level}: {line}");
            }
        }
    }
}
