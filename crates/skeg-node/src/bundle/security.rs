//! A container's security context, over its pod's.

use std::io;
use std::os::unix::fs::MetadataExt;

use rustix::thread::CapabilitySet;
use serde_json::json;
use skeg_engine::{Stored, host_access};
use skeg_model::Value;

use super::seccomp::Profile;
use crate::error::failure;
use crate::host::{Device, Ids};
use crate::layout::{self, Layout};
use crate::shim::{Account, Filter};

const USUAL_CAPABILITIES: &str = "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE NET_RAW \
    SETFCAP SETGID SETPCAP SETUID SYS_CHROOT";
const MASKED: &str = "/proc/acpi /proc/asound /proc/interrupts /proc/kcore /proc/keys /proc/latency_stats \
    /proc/sched_debug /proc/scsi /proc/timer_list /proc/timer_stats /sys/devices/virtual/powercap /sys/firmware";
const READ_ONLY: &str = "/proc/bus /proc/fs /proc/irq /proc/sys /proc/sysrq-trigger /sys/fs/cgroup";
/// A container has its own.
const UNSHARED_DEVICES: [&str; 5] = ["console", "mqueue", "ptmx", "pts", "shm"];

pub(super) struct Security<'a> {
    pod: &'a Stored,
    container: &'a Value,
}

impl<'a> Security<'a> {
    pub(super) fn of(pod: &'a Stored, container: &'a Value) -> Self {
        Self { pod, container }
    }

    pub(super) fn is_privileged(&self) -> bool {
        self.setting("privileged").is_true()
    }

    pub(super) fn forbids_escalation(&self) -> bool {
        self.setting("allowPrivilegeEscalation").as_bool() == Some(false)
    }

    /// `of_image` is a user, and may go on with a colon and a group.
    pub(super) fn account(&self, of_image: &str, ids: Ids) -> io::Result<Account> {
        let (user, group) =
            of_image.split_once(':').map_or((of_image, None), |(user, group)| (user, Some(group.to_owned())));
        let [run_as, run_as_group] =
            ["runAsUser", "runAsGroup"].map(|key| self.setting(key).as_int().map(|id| id.to_string()));
        let group = run_as_group.or(group.filter(|_| run_as.is_none()));
        let user = run_as.unwrap_or_else(|| if user.is_empty() { "0" } else { user }.to_owned());
        if self.setting("runAsNonRoot").is_true() {
            self.refuse_root(&user)?;
        }
        let more = self.setting("supplementalGroups").items().iter().chain([self.setting("fsGroup")]);
        let more_groups = more.filter_map(|id| id.as_int()?.try_into().ok()).collect();
        let merges = *self.setting("supplementalGroupsPolicy") != "Strict";
        Ok(Account { user, group, more_groups, merges, ids })
    }

    /// As far as skeg itself has them.
    pub(super) fn capabilities(&self) -> io::Result<Vec<String>> {
        let [added, dropped] =
            ["add", "drop"].map(|key| self.setting("capabilities")[key].items().iter().map(host_access::capability));
        let (added, dropped) = (added.collect::<Vec<_>>(), dropped.collect::<Vec<_>>());
        let has = |names: &[String], name: &str| names.iter().any(|it| it == name);
        let is_wanted = |name: &str| {
            let at_first = has(&added, "ALL") || USUAL_CAPABILITIES.split(' ').any(|it| it == name);
            self.is_privileged() || !has(&dropped, name) && (has(&added, name) || at_first && !has(&dropped, "ALL"))
        };
        let ours = rustix::thread::capabilities(None)?.permitted & CapabilitySet::all();
        Ok(ours.iter_names().filter(|(name, _)| is_wanted(name)).map(|(name, _)| format!("CAP_{name}")).collect())
    }

    /// Those that are hidden, and those that are read-only.
    pub(super) fn guarded_paths(&self) -> (Vec<&'static str>, Vec<&'static str>) {
        if self.is_privileged() || *self.setting("procMount") == "Unmasked" {
            return Default::default();
        }
        (MASKED.split(' ').collect(), READ_ONLY.split(' ').collect())
    }

    /// A privileged container has all of the machine's.
    pub(super) fn host_devices(&self) -> Option<Vec<serde_json::Value>> {
        let describe = |entry: walkdir::DirEntry| {
            let file = entry.path().symlink_metadata().ok()?;
            let device = Device::of(&file)?;
            let (kind, mode) = (device.letter(), file.mode() & 0o777);
            Some(
                json!({ "path": entry.path(), "type": kind, "major": device.major, "minor": device.minor, "fileMode": mode }),
            )
        };
        let is_shared = |entry: &walkdir::DirEntry| !UNSHARED_DEVICES.iter().any(|name| entry.file_name() == *name);
        let all = || {
            walkdir::WalkDir::new("/dev").into_iter().filter_entry(is_shared).flatten().filter_map(describe).collect()
        };
        self.is_privileged().then(all)
    }

    pub(super) fn filters(&self, layout: &Layout, capabilities: &[String]) -> io::Result<Vec<Filter>> {
        let profile = self.setting("seccompProfile");
        match profile["type"].text() {
            _ if self.is_privileged() => Ok(Vec::new()),
            "RuntimeDefault" => Profile::usual(capabilities).compile(),
            "Localhost" => {
                layout::load::<Profile>(&layout.seccomp_profiles().join(profile["localhostProfile"].text()))?.compile()
            }
            _ => Ok(Vec::new()),
        }
    }

    fn setting(&self, key: &str) -> &'a Value {
        self.container["securityContext"].get(key).unwrap_or(&self.pod["spec"]["securityContext"][key])
    }

    fn refuse_root(&self, user: &str) -> io::Result<()> {
        let fault = match user.parse() {
            Ok(1..=u32::MAX) => return Ok(()),
            Ok(0) if self.setting("runAsUser").is_null() => {
                "container has runAsNonRoot and image will run as root".to_owned()
            }
            Ok(0) => "container's runAsUser breaks non-root policy".to_owned(),
            Err(_) => format!(
                "container has runAsNonRoot and image has non-numeric user ({user}), cannot verify user is non-root"
            ),
        };
        let (pod, container) = (self.pod, self.container["name"].text());
        failure(format!("{fault} (pod: \"{}_{}({})\", container: {container})", pod.name(), pod.namespace(), pod.uid))
    }
}
