//! The cluster's corner of the machine: its namespaces, its cgroups and its shim, made anew or entered again.

mod cgroups;
mod device_filter;
mod ids;
mod lacks;
pub(crate) mod namespaces;

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::fs::Mode;
use rustix::mount::{MountFlags, MountPropagationFlags};
use rustix::thread::UnshareFlags;

pub(crate) use self::cgroups::{Cgroups, Limits, Version};
pub(crate) use self::device_filter::Device;
pub(crate) use self::ids::Ids;
pub use self::lacks::{Lack, lacks};
use crate::error::{Step, failure};
use crate::layout::{self, Layout};
use crate::shim::{self, Reply, Request, SHIM_ARGUMENT};
use crate::{Error, sys};

/// The shim keeps the cluster's own namespaces under this name, in the order of [`NAMESPACES`].
const CLUSTER: &str = "cluster";
const NAMESPACES: [&str; 4] = ["user", "mnt", "net", "ipc"];
/// For the kernel to end every process, once it has been told to.
const LONGEST_KILL: Duration = Duration::from_mins(1);

pub struct Host {
    pub(crate) layout: Layout,
    pub(crate) cgroups: Cgroups,
    pub(crate) ids: Ids,
    pub(crate) network: OwnedFd,
    pub(crate) ipc: OwnedFd,
    /// A pidfd.
    pub(crate) shim: OwnedFd,
}

impl Host {
    /// Moves this process into the cluster's user and mount namespaces, which the kernel allows only before it has a
    /// second thread. Its network stays the machine's.
    pub fn enter(folder: &Path) -> Result<Self, Error> {
        rustix::process::umask(Mode::from_raw_mode(0o022));
        let layout = Layout(folder.to_owned());
        layout::make_folder(&layout.memory())?;
        let found = shim::ask_now(folder, &Request::Fetch { name: CLUSTER.into() }, &[]);
        let [_, _, network, ipc] = match found.map(|(reply, handles)| (reply, <[OwnedFd; 4]>::try_from(handles))) {
            Ok((Reply::Done, Ok(namespaces))) => join(namespaces).to("enter the cluster's namespaces")?,
            Ok((Reply::Failed(_), _)) => return Err(Error::OtherShim),
            _ => {
                halt(folder, Duration::ZERO)?;
                create(&layout)?
            }
        };
        let shim = shim::process(folder).ok_or_else(|| io::Error::other("the containers' shim did not start"))?;
        Ok(Self { cgroups: Cgroups::read(folder)?, ids: Ids::here()?, layout, network, ipc, shim })
    }

    /// As [`halt`], even if the node's folder has been deleted.
    pub(crate) fn halt(&self, grace: Duration) -> io::Result<()> {
        end(&self.shim, grace).and_then(|()| self.cgroups.remove_all(&self.layout.0))
    }
}

/// Ends every container, after at most `grace` from its stop signal, and says whether there was a shim. The namespaces
/// and their mounts go with the last process.
pub fn halt(folder: &Path, grace: Duration) -> Result<bool, Error> {
    let shim = shim::process(folder);
    shim.iter().try_for_each(|shim| end(shim, grace))?;
    Cgroups::read(folder).iter().try_for_each(|cgroups| cgroups.remove_all(folder))?;
    Ok(shim.is_some())
}

/// Ends every container, and deletes the node's folder with its volumes. The process must have one thread.
pub fn erase(folder: &Path) -> Result<(), Error> {
    halt(folder, Duration::ZERO)?;
    if layout::remove(folder).is_err() {
        // What containers wrote belongs to the user's subordinate ids.
        ids::become_root()?;
        layout::remove(folder)?;
    }
    Ok(())
}

fn end(shim: &OwnedFd, grace: Duration) -> io::Result<()> {
    let has_ended = |(signal, patience): (i32, Duration)| {
        _ = sys::signal(shim.as_fd(), signal);
        let mut ended = [PollFd::new(shim, PollFlags::IN)];
        rustix::io::retry_on_intr(|| rustix::event::poll(&mut ended, patience.try_into().ok().as_ref())) == Ok(1)
    };
    if [(libc::SIGTERM, grace), (libc::SIGKILL, LONGEST_KILL)].into_iter().any(has_ended) {
        return Ok(());
    }
    failure("a container's process cannot be killed: it may be waiting for a device")
}

fn join(namespaces: [OwnedFd; 4]) -> io::Result<[OwnedFd; 4]> {
    let [user, mounts, ..] = &namespaces;
    if rustix::fs::fstat(user)?.st_ino != rustix::fs::stat("/proc/self/ns/user")?.st_ino {
        namespaces::enter(user)?;
    }
    namespaces::enter(mounts).map(|()| namespaces)
}

fn create(layout: &Layout) -> Result<[OwnedFd; 4], Error> {
    let folder = &layout.0;
    let lacks = [Ids::lack(), Cgroups::create(folder)?];
    ids::become_root()?;
    lacks::record(folder, &lacks.into_iter().flatten().collect::<Vec<_>>())?;
    sys::unshare(UnshareFlags::NEWNS).map_err(|cause| Error::Lacks(Lack::of_privileges(&cause)))?;
    let follow = MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC;
    rustix::mount::mount_change("/", follow).map_err(|cause| Error::Lacks(Lack::of_privileges(&cause.into())))?;
    rustix::mount::mount("skeg", layout.memory(), "tmpfs", MountFlags::NODEV, c"mode=755").to("mount a tmpfs")?;
    let program = layout.memory().join("skeg-shim");
    bind_read_only(&std::env::current_exe()?, &program).to("mount skeg's own program")?;

    let mut command = Command::new(program);
    command.arg(SHIM_ARGUMENT).current_dir("/").stdin(shim::listen(folder)?).stdout(Stdio::null());
    command.env_clear().env("MIMALLOC_ALLOW_THP", "0");
    let started = namespaces::apart(move || {
        sys::unshare(UnshareFlags::NEWNET | UnshareFlags::NEWIPC)?;
        let handles = namespaces::of_this_thread(NAMESPACES)?;
        // As the first process of a namespace, it takes every container with it when it ends.
        sys::unshare(UnshareFlags::NEWPID)?;
        command.spawn().map(|_| handles)
    });
    let namespaces = futures::executor::block_on(started).to("start the containers' shim")?;
    let keep = Request::Keep { name: CLUSTER.into() };
    shim::ask_now(folder, &keep, &namespaces.each_ref().map(AsFd::as_fd)).to("reach the containers' shim")?;
    Ok(namespaces)
}

/// A container can reach the program of the process that starts it, and must not be able to overwrite it.
fn bind_read_only(file: &Path, place: &Path) -> io::Result<()> {
    File::create(place)?;
    rustix::mount::mount_bind(file, place)?;
    // In a user namespace, the flags that the machine set have to be repeated.
    let inherited = MountFlags::from_bits_truncate(rustix::fs::statvfs(place)?.f_flag.bits().try_into().unwrap_or(0));
    let kept = inherited & (MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC);
    Ok(rustix::mount::mount_remount(place, kept | MountFlags::BIND | MountFlags::RDONLY, "")?)
}
