//! Keeps manifests from taking over the machine that the real node runs on.

use skeg_model::admit::{Cause, Violation};
use skeg_model::{Located, Object, Value};

use super::Cluster;
use super::create::shown_name;
use crate::{Kind, Refusal};

/// Ends each refusal.
pub const REMEDY: &str = "if you trust these manifests, run `skeg local start --allow-host-access`";

/// Those that act on nothing outside a container's own namespaces, mounts and limits.
const CONTAINED_CAPABILITIES: &str = "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID IPC_LOCK IPC_OWNER KILL LEASE MKNOD \
    NET_ADMIN NET_BIND_SERVICE NET_BROADCAST NET_RAW SETFCAP SETGID SETPCAP SETUID SYS_CHROOT SYS_NICE SYS_PTRACE \
    SYS_RESOURCE";
/// Those that a kubelet allows by default.
const SAFE_SYSCTLS: &str = "kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.ip_local_reserved_ports \
    net.ipv4.ip_unprivileged_port_start net.ipv4.ping_group_range net.ipv4.tcp_fin_timeout \
    net.ipv4.tcp_keepalive_intvl net.ipv4.tcp_keepalive_probes net.ipv4.tcp_keepalive_time net.ipv4.tcp_rmem \
    net.ipv4.tcp_syncookies net.ipv4.tcp_wmem";

/// A way to a field, and whether its value asks for access.
type Sign = (&'static str, fn(&Value) -> bool);

const IN_PODS: &[Sign] = &[
    ("spec.hostNetwork", Value::is_true),
    ("spec.hostPID", Value::is_true),
    ("spec.hostIPC", Value::is_true),
    ("spec.volumes.*.hostPath", |_| true),
    ("spec.securityContext.sysctls.*.name", |name| !is_among(&name.text().replace('/', "."), SAFE_SYSCTLS)),
];
const IN_CONTAINERS: &[Sign] = &[
    ("securityContext.privileged", Value::is_true),
    ("securityContext.procMount", |mount| *mount == "Unmasked"),
    ("securityContext.capabilities.add.*", |added| !is_among(&capability(added), CONTAINED_CAPABILITIES)),
];

impl Cluster {
    /// What an object already had is let be, so that it can still be scaled down and deleted.
    pub(super) fn guard_host(&self, kind: Kind, old: Option<&Object>, new: &Object) -> Result<(), Refusal> {
        if self.settings.real_node.as_ref().is_none_or(|node| node.allows_host_access) {
            return Ok(());
        }
        let is_new = |field: &Located| old.is_none_or(|old| old.at(&field.path) != field.value);
        let message = format!("Forbidden: it gives access to this machine; {REMEDY}");
        let violation = |field: Located| Violation::new(field.path, Cause::Forbidden, &message);
        let violations: Vec<_> = fields(new).into_iter().filter(is_new).map(violation).collect();
        if violations.is_empty() {
            Ok(())
        } else {
            Err(Refusal::invalid(&self.kinds[kind], shown_name(new), violations))
        }
    }
}

/// Where a pod, a workload or a volume asks for access to the machine.
pub fn fields(object: &Object) -> Vec<Located<'_>> {
    if object.is("", "PersistentVolume") {
        return ["spec.hostPath", "spec.local"].iter().flat_map(|way| Located::root(object).all(way)).collect();
    }
    let Some(pod) = Located::pod(object) else { return Vec::new() };
    let containers = pod.containers();
    let of_containers = containers.iter().flat_map(|container| find(container, IN_CONTAINERS));
    find(&pod, IN_PODS).into_iter().chain(of_containers).collect()
}

fn find<'a>(within: &Located<'a>, signs: &[Sign]) -> Vec<Located<'a>> {
    signs.iter().flat_map(|(way, asks)| within.all(way).into_iter().filter(|field| asks(field))).collect()
}

/// Its name as the kernel has it, less `CAP_`.
pub fn capability(written: &Value) -> String {
    written.text().to_uppercase().trim_start_matches("CAP_").to_owned()
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word)
}
