//! One container's cgroup.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use skeg_model::{Quantity, Value};

use super::{Cgroups, Version};
use crate::error::Step;
use crate::host::{Device, device_filter};
use crate::{layout, sys};

const PERIOD_MICROSECONDS: i64 = 100_000;
const LEAST_QUOTA_MICROSECONDS: i64 = 1000;
const MOST_SHARES: i64 = 262_144;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    memory: Option<i64>,
    quota: Option<i64>,
    shares: i64,
    /// With none, it may use any.
    devices: Option<Vec<Device>>,
}

impl Limits {
    /// From a container's `resources`, as a kubelet converts them.
    pub(crate) fn new(resources: &Value, devices: Option<Vec<Device>>) -> Self {
        let amount = |side: &str, name: &str| Quantity::of(&resources[side][name]).filter(|it| *it > Quantity::ZERO);
        let quota = |cpu: Quantity| cpu.millis().saturating_mul(PERIOD_MICROSECONDS) / 1000;
        let shares = amount("requests", "cpu").map_or(0, |cpu| cpu.millis().saturating_mul(1024) / 1000);
        Self {
            memory: amount("limits", "memory").map(Quantity::units),
            quota: amount("limits", "cpu").map(|cpu| quota(cpu).max(LEAST_QUOTA_MICROSECONDS)),
            shares: shares.clamp(2, MOST_SHARES),
            devices,
        }
    }

    /// Each controller's file and its value. The files of swap come last, and not every kernel has them.
    fn settings(&self, version: Version) -> Vec<(&'static str, String)> {
        let text = |number: Option<i64>| number.map(|it| it.to_string());
        let settings = if version == Version::V1 {
            vec![
                ("cpu.shares", text(Some(self.shares))),
                ("cpu.cfs_quota_us", text(self.quota)),
                ("memory.limit_in_bytes", text(self.memory)),
                ("memory.memsw.limit_in_bytes", text(self.memory)),
            ]
        } else {
            vec![
                ("cpu.weight", text(Some(1 + (self.shares - 2) * 9999 / (MOST_SHARES - 2)))),
                ("cpu.max", self.quota.map(|quota| format!("{quota} {PERIOD_MICROSECONDS}"))),
                ("memory.oom.group", text(Some(1))),
                ("memory.max", text(self.memory)),
                ("memory.swap.max", text(self.memory.map(|_| 0))),
            ]
        };
        settings.into_iter().filter_map(|(file, value)| Some((file, value?))).collect()
    }
}

impl Cgroups {
    pub(crate) fn add(&self, name: &str, limits: &Limits) -> io::Result<()> {
        self.own().try_for_each(|own| layout::make_folder(&own.join(name)))?;
        for (file, value) in limits.settings(self.version).into_iter().filter(|_| self.can_limit) {
            let is_of_swap = file.contains("sw");
            if let Some(path) = self.file(name, file).filter(|path| !is_of_swap || path.exists()) {
                layout::write(&path, value)?;
            }
        }
        match (&limits.devices, self.file(name, "devices.allow")) {
            (Some(devices), Some(allow)) if self.version == Version::V1 => {
                layout::write(&allow.with_file_name("devices.deny"), "a")?;
                device_filter::rules(devices).try_for_each(|rule| layout::write(&allow, rule))
            }
            (Some(devices), Some(path)) => {
                let cgroup = File::open(path.parent().unwrap_or(&path))?;
                sys::attach_device_filter(cgroup.as_fd(), &device_filter::program(devices)).to("restrict its devices")
            }
            _ => Ok(()),
        }
    }

    /// As libcontainer sees it, in a pod's mount namespace.
    pub(crate) fn path(&self, name: &str) -> Option<String> {
        (self.version != Version::None).then(|| format!("/{name}"))
    }

    pub(crate) fn ran_out_of_memory(&self, name: &str) -> bool {
        let file = if self.version == Version::V1 { "memory.oom_control" } else { "memory.events" };
        let counts = self.file(name, file).and_then(|path| fs::read_to_string(path).ok()).unwrap_or_default();
        counts.lines().any(|line| line.strip_prefix("oom_kill ").is_some_and(|count| count != "0"))
    }

    /// In the hierarchy of the controller that its name starts with.
    fn file(&self, cgroup: &str, file: &str) -> Option<PathBuf> {
        let controller = file.split('.').next();
        let has_it = |root: &Path| {
            root.file_name().is_some_and(|name| name.to_string_lossy().split(',').any(|it| Some(it) == controller))
        };
        let mut hierarchies = self.own().zip(&self.covers);
        let (own, _) = hierarchies.find(|(_, (_, root))| self.version == Version::V2 || has_it(root))?;
        Some(own.join(cgroup).join(file))
    }
}

#[cfg(test)]
mod tests {
    use skeg_model::map;

    use super::{Limits, Version};

    #[test]
    fn both_versions_get_the_same_limits() {
        let limits = map! { "cpu" => "250m", "memory" => "64Mi" };
        let limits = Limits::new(&map! { "limits" => limits, "requests" => map! { "cpu" => "1" } }.into(), None);
        let show =
            |version| limits.settings(version).iter().map(|(file, it)| format!("{file}={it}")).collect::<Vec<_>>();
        assert_eq!(
            show(Version::V1).join(" "),
            "cpu.shares=1024 cpu.cfs_quota_us=25000 memory.limit_in_bytes=67108864 memory.memsw.limit_in_bytes=67108864"
        );
        assert_eq!(
            show(Version::V2).join(" "),
            "cpu.weight=39 cpu.max=25000 100000 memory.oom.group=1 memory.max=67108864 memory.swap.max=0"
        );
    }
}
