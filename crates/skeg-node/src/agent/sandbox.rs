//! What a pod's containers share: namespaces, an address, volumes, and the files that say who they are.

use std::ffi::CString;
use std::fmt::Write;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustix::mount::MountFlags;
use rustix::thread::UnshareFlags;
use skeg_engine::{Entry, Stored, host_access, resources};
use skeg_model::{Located, Quantity, Value};

use crate::bundle::fields;
use crate::error::{Step, failure};
use crate::host::namespaces;
use crate::ledger::Lease;
use crate::network::DNS_ADDRESS;
use crate::shim::{Reply, Request};
use crate::volumes::{self, Sources};
use crate::{Lack, Node, layout, sys};

const LOOPBACK_NAMES: &str = "# Kubernetes-managed hosts file.\n127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n\
    fe00::0\tip6-localnet\nfe00::0\tip6-mcastprefix\nfe00::1\tip6-allnodes\nfe00::2\tip6-allrouters\n";
/// Fields of a pod that the node passes over.
const UNMODELLED: [&str; 5] = [
    "spec.resources",
    "spec.resourceClaims",
    "spec.runtimeClassName",
    "spec.securityContext.appArmorProfile",
    "spec.securityContext.seLinuxOptions",
];
const UNMODELLED_IN_CONTAINERS: [&str; 4] =
    ["securityContext.appArmorProfile", "securityContext.seLinuxOptions", "volumeDevices", "restartPolicyRules"];
/// The settings that belong to a network namespace, and to an IPC namespace.
const NAMESPACED_SYSCTLS: [(&str, &str); 5] = [
    ("net.", "hostNetwork"),
    ("kernel.shm", "hostIPC"),
    ("kernel.msg", "hostIPC"),
    ("kernel.sem", "hostIPC"),
    ("fs.mqueue.", "hostIPC"),
];

pub(super) struct Sandbox {
    pub lease: Lease,
    pub volumes: Sources,
    /// The pod's `fsGroup`.
    pub group: Option<u32>,
}

/// The shim has a pod's namespaces once all else is set up.
pub(super) async fn exists(node: &Node, uid: &str) -> bool {
    let fetch = Request::Fetch { name: uid.to_owned() };
    node.ledger().address(uid).is_some() && matches!(node.tell(fetch, &[]).await, Ok((Reply::Done, _)))
}

impl Sandbox {
    pub(super) fn plan(node: &Node, pod: &Stored, volumes: Sources) -> io::Result<Self> {
        let place = node.host.layout.pod(&pod.uid);
        layout::make_folder(&place.disk).and(layout::make_folder(&place.memory.join("shm")))?;
        let group = pod["spec"]["securityContext"]["fsGroup"].as_int().and_then(|id| id.try_into().ok());
        // A container says what is wrong with a group that cannot be used, and how to mend it.
        let group = group.filter(|id| !node.host.ids.is_only_root() && node.host.ids.check(0, &[*id]).is_ok());
        let lease = node.ledger().grant(pod, &node.devices)?;
        Ok(Self { lease, volumes, group })
    }

    pub(super) async fn create(&self, node: &Arc<Node>, pod: &Entry) -> io::Result<()> {
        check_host_access(node, pod)?;
        let folder = node.host.layout.pod(&pod.uid).memory;
        layout::write(&folder.join("hostname"), fields::host_name(pod) + "\n")?;
        layout::write(&folder.join("hosts"), self.hosts(pod))?;
        layout::write(&folder.join("resolv.conf"), resolver(pod))?;
        let shared_memory = (folder.join("shm"), "mode=1777,size=64m".to_owned());
        let in_memory: Vec<_> = volumes::in_memory(&self.volumes, self.group).chain([shared_memory]).collect();
        let (of_node, of_pod) = (Arc::clone(node), pod.clone());
        let made = namespaces::apart(move || make_namespaces(&of_node, &of_pod, &in_memory)).await?;
        if !pod["spec"]["hostNetwork"].is_true() {
            node.network.plug(made[1].as_fd(), self.lease.address).await?;
        }
        set_sysctls(pod, &made).await?;
        node.tell(Request::Keep { name: pod.uid.to_string() }, &made.each_ref().map(AsFd::as_fd)).await.map(drop)
    }

    /// What the pod asks for and does not get.
    pub(super) fn omissions(&self, node: &Node, pod: &Stored) -> Vec<String> {
        let root = Located::root(pod);
        let in_containers =
            root.containers().into_iter().flat_map(|it| UNMODELLED_IN_CONTAINERS.map(|way| it.all(way)));
        let own_users = root.all("spec.hostUsers").into_iter().filter(|it| !it.is_true());
        let fields = UNMODELLED.map(|way| root.all(way)).into_iter().chain(in_containers).flatten().chain(own_users);
        let is_empty = |field: &Located| field.as_map().is_some_and(skeg_model::Map::is_empty);
        let mut omissions: Vec<_> =
            fields.filter(|it| !is_empty(it)).map(|it| format!("skeg's node does not act on {}", it.path)).collect();
        let limits = resources::limits(&pod["spec"]);
        if !node.host.cgroups.can_limit && (limits.contains("cpu") || limits.contains("memory")) {
            omissions.push(Lack::of_limits().to_string());
        }
        for (kind, wanted) in limits.iter().filter(|(name, _)| name.contains('/')) {
            let given = self.lease.devices.get(kind).map_or(0, Vec::len);
            if Quantity::from_units(given.try_into().unwrap_or(i64::MAX)) < wanted {
                omissions.push(format!("it gets {given} of its {wanted} {kind}, since no CDI file describes more"));
            }
        }
        omissions
    }

    fn hosts(&self, pod: &Stored) -> String {
        let short = if pod["spec"]["hostNetwork"].is_true() { crate::NAME } else { fields::short_name(pod) };
        let full = fields::full_name(pod).map(|name| name + "\t").unwrap_or_default();
        let mut text = format!("{LOOPBACK_NAMES}{}\t{full}{short}\n", self.lease.address);
        for alias in pod["spec"]["hostAliases"].items() {
            _ = writeln!(text, "{}\t{}", alias["ip"].text(), texts(&alias["hostnames"]).join("\t"));
        }
        text
    }
}

/// The API refuses such a pod too, but it may have been let in before the switch was turned off.
pub(super) fn check_host_access(node: &Node, pod: &Stored) -> io::Result<()> {
    match host_access::fields(pod).first().filter(|_| !node.settings.allows_host_access) {
        Some(field) => failure(format!("{} gives access to this machine; {}", field.path, host_access::REMEDY)),
        None => Ok(()),
    }
}

/// In the order that the shim takes them. The machine's network and IPC are, to a pod, the cluster's.
fn make_namespaces(node: &Node, pod: &Stored, in_memory: &[(PathBuf, String)]) -> io::Result<[OwnedFd; 4]> {
    let mut own = UnshareFlags::FS | UnshareFlags::NEWNS | UnshareFlags::NEWUTS;
    for (switch, of_node, flag) in
        [("hostNetwork", &node.host.network, UnshareFlags::NEWNET), ("hostIPC", &node.host.ipc, UnshareFlags::NEWIPC)]
    {
        if pod["spec"][switch].is_true() { namespaces::enter(of_node)? } else { own |= flag }
    }
    sys::unshare(own).to("make its namespaces")?;
    rustix::system::sethostname(fields::host_name(pod).as_bytes()).to("set its host name")?;
    for (folder, options) in in_memory {
        let (flags, options) = (MountFlags::NODEV | MountFlags::NOSUID, CString::new(options.as_str())?);
        rustix::mount::mount("tmpfs", folder, "tmpfs", flags, options.as_c_str()).to("mount a tmpfs")?;
    }
    for (cgroup, root) in node.host.cgroups.covers.iter().filter(|(cgroup, root)| cgroup != root) {
        rustix::mount::mount_bind(cgroup, root).to("mount the cluster's cgroup")?;
    }
    namespaces::of_this_thread(["mnt", "net", "ipc", "uts"])
}

async fn set_sysctls(pod: &Entry, [_, network, ipc, _]: &[OwnedFd; 4]) -> io::Result<()> {
    if pod["spec"]["securityContext"]["sysctls"].items().is_empty() {
        return Ok(());
    }
    let (pod, entered) = (pod.clone(), [network.try_clone()?, ipc.try_clone()?]);
    namespaces::apart(move || {
        entered.iter().try_for_each(namespaces::enter)?;
        pod["spec"]["securityContext"]["sysctls"].items().iter().try_for_each(|sysctl| {
            let name = sysctl["name"].text().replace('/', ".");
            if !NAMESPACED_SYSCTLS
                .iter()
                .any(|(start, shared)| name.starts_with(start) && !pod["spec"][*shared].is_true())
            {
                return failure(format!("the sysctl {name} is not the pod's own"));
            }
            layout::write(&Path::new("/proc/sys").join(name.replace('.', "/")), sysctl["value"].text())
        })
    })
    .await
}

/// The cluster's server passes other names on, so it stands for the node's own as well.
fn resolver(pod: &Stored) -> String {
    let (spec, config) = (&pod["spec"], &pod["spec"]["dnsConfig"]);
    let is_of_cluster = spec["dnsPolicy"] == "ClusterFirstWithHostNet"
        || (spec["dnsPolicy"] == "ClusterFirst" && !spec["hostNetwork"].is_true());
    let server = (spec["dnsPolicy"] != "None").then(|| DNS_ADDRESS.to_string());
    let domains =
        is_of_cluster.then(|| format!("{}.svc.cluster.local svc.cluster.local cluster.local", pod.namespace()));
    let has_dots = config["options"].items().iter().any(|it| it["name"] == "ndots");
    let option =
        |it: &Value| [it["name"].as_str(), it["value"].as_str()].into_iter().flatten().collect::<Vec<_>>().join(":");
    let options = (is_of_cluster && !has_dots)
        .then(|| "ndots:5".to_owned())
        .into_iter()
        .chain(config["options"].items().iter().map(option));
    let searches = ("search", domains.into_iter().chain(texts(&config["searches"])).collect::<Vec<_>>().join(" "));
    let servers = server.into_iter().chain(texts(&config["nameservers"])).map(|server| ("nameserver", server));
    let lines = [searches].into_iter().chain(servers).chain([("options", options.collect::<Vec<_>>().join(" "))]);
    lines.filter(|(_, rest)| !rest.is_empty()).map(|(word, rest)| [word, " ", &rest, "\n"].concat()).collect()
}

fn texts(list: &Value) -> Vec<String> {
    list.items().iter().map(|item| item.text().to_owned()).collect()
}
