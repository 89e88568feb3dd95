//! What a machine may lack, and the command that mends it.

use std::path::Path;
use std::{fmt, fs, io};

use rustix::process::WaitOptions;
use rustix::thread::UnshareFlags;
use serde::{Deserialize, Serialize};

use super::{Cgroups, Ids};
use crate::{layout, shim, sys};

const FILE: &str = "lacks.json";
/// Settings that close user namespaces, each with the value that does so and one that does not.
const SWITCHES: [(&str, &str, &str); 3] = [
    ("kernel.apparmor_restrict_unprivileged_userns", "1", "0"),
    ("kernel.unprivileged_userns_clone", "0", "1"),
    ("user.max_user_namespaces", "0", "15000"),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lack {
    /// With what follows from it.
    pub what: String,
    pub remedy: String,
}

/// Of the node that runs from `folder`, or else of one that this process would start. It must have one thread.
pub fn lacks(folder: &Path) -> Vec<Lack> {
    let recorded = shim::process(folder).and_then(|_| layout::load(&folder.join(FILE)).ok());
    recorded.unwrap_or_else(|| [try_namespaces(), Ids::lack(), Cgroups::lack()].into_iter().flatten().collect())
}

pub(super) fn record(folder: &Path, lacks: &[Lack]) -> io::Result<()> {
    layout::save(&folder.join(FILE), &lacks)
}

fn try_namespaces() -> Option<Lack> {
    let is_root = rustix::process::geteuid().is_root();
    let child = sys::fork(|| {
        let user = if is_root { UnshareFlags::empty() } else { UnshareFlags::NEWUSER };
        let made = sys::unshare(user).and_then(|()| sys::unshare(UnshareFlags::NEWNS));
        sys::exit(made.err().and_then(|error| error.raw_os_error()).unwrap_or(0));
    });
    let (_, status) = rustix::process::waitpid(Some(child.ok()?), WaitOptions::empty()).ok()??;
    let cause = io::Error::from_raw_os_error(status.exit_status().filter(|code| *code != 0)?);
    Some(if is_root { Lack::of_privileges(&cause) } else { Lack::of_user_namespaces(&cause) })
}

impl Lack {
    pub(super) fn of_user_namespaces(cause: &io::Error) -> Self {
        let remedy = closed_switch().unwrap_or_else(|| "run skeg as root, or outside the sandbox that it is in".into());
        Self { what: format!("an ordinary user cannot make user namespaces here: {cause}"), remedy }
    }

    pub(super) fn of_privileges(cause: &io::Error) -> Self {
        // AppArmor lets the user namespace be made, and takes its capabilities away.
        let switch = closed_switch().filter(|_| Ids::here().is_ok_and(|ids| !ids.are_the_machines()));
        let remedy = switch.unwrap_or_else(|| "if skeg is in a container, start that with --privileged".into());
        Self { what: format!("namespaces and mounts cannot be made: {cause}"), remedy }
    }

    pub(super) fn of_ids(user: &str) -> Self {
        Self {
            what: "you have no subordinate ids, or no newuidmap to use them, so containers can run only as root".into(),
            remedy: format!(
                "install uidmap (shadow-utils on Fedora), run `sudo usermod --add-subuids 100000-165535 --add-subgids \
                 100000-165535 {user}`, and then `skeg local stop`"
            ),
        }
    }

    pub(crate) fn of_limits() -> Self {
        Self {
            what: "no cgroup with the memory and cpu controllers is delegated to you, so limits are not enforced"
                .into(),
            remedy:
                "on cgroup v2, run `skeg local stop`, and then `systemd-run --user --scope -p Delegate=yes skeg local \
                     start`; on v1, run skeg as root"
                    .into(),
        }
    }

    pub(super) fn of_cgroups() -> Self {
        Self {
            what: "no cgroup can be made under /sys/fs/cgroup".into(),
            remedy: "run skeg as root; if it is in a container, start that with --privileged".into(),
        }
    }
}

fn closed_switch() -> Option<String> {
    let value =
        |name: &str| fs::read_to_string(Path::new("/proc/sys").join(name.replace('.', "/"))).unwrap_or_default();
    let (name, _, open) = SWITCHES.iter().find(|(name, closed, _)| value(name).trim() == *closed)?;
    Some(format!("run `sudo sysctl -w {name}={open}`"))
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.what, self.remedy)
    }
}
