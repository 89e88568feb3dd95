//! The locks that say whether a cluster runs, and ending the process that holds them.

use std::fs::File;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use super::{Home, KUBECONFIG, LOCK, PORT, PROGRAM, READY, program_stamp, unless_absent};
use crate::identity::Identity;
use crate::os::{self, Holder};
use crate::{Error, Nodes, real};

const LONGEST_WAIT: Duration = Duration::from_mins(1);
/// From their stop signal until they are killed, when the cluster stops.
pub(crate) const CONTAINER_GRACE: Duration = Duration::from_secs(3);
const STOP_GRACE: Duration = Duration::from_secs(8);
const LOCK_POLL: Duration = Duration::from_millis(2);

#[derive(Clone, Debug)]
pub struct Running {
    pub pid: Option<u32>,
    pub address: SocketAddr,
    pub nodes: Nodes,
}

impl Home {
    pub fn running(&self) -> Result<Option<Running>, Error> {
        let Some(Holder { pid }) = self.holder(READY)? else { return Ok(None) };
        let port = self.port().ok_or_else(|| Error::damaged(&self.folder.join(PORT), "it names no port"))?;
        let nodes = Identity::read(&self.state())?.nodes;
        Ok(Some(Running { pid, address: (Ipv4Addr::LOCALHOST, port).into(), nodes }))
    }

    /// Ends the cluster's processes and containers, and says whether there were any.
    pub fn stop(&self) -> Result<bool, Error> {
        let had_daemon = self.end_daemon(&[(false, STOP_GRACE), (true, LONGEST_WAIT)])?;
        // A daemon that has begun since is not robbed of its containers.
        let lock = self.node().exists().then(|| self.try_lock(LOCK)).transpose()?.flatten();
        Ok((lock.is_some() && real::halt(self, CONTAINER_GRACE)?) || had_daemon)
    }

    /// Ends the daemon alone. Its containers go on, for the next one to take over.
    pub fn kill_daemon(&self) -> Result<(), Error> {
        self.end_daemon(&[(true, LONGEST_WAIT)]).map(drop)
    }

    /// The right to serve the cluster. None if another process does.
    pub(crate) fn claim(&self) -> Result<Option<File>, Error> {
        self.make()?;
        let settled = wait_for(LONGEST_WAIT, || match self.try_lock(LOCK)? {
            Some(lock) => Ok(Some(Some(lock))),
            None => Ok(self.holder(READY)?.map(|_| None)),
        });
        settled?.ok_or_else(|| Error::Busy(self.folder.join(LOCK)))
    }

    /// Tells clients where the cluster is served.
    pub(crate) fn announce(&self, address: SocketAddr, identity: &Identity) -> Result<File, Error> {
        self.write(PORT, &format!("{}\n", address.port()))?;
        self.write(PROGRAM, &program_stamp())?;
        self.write(KUBECONFIG, &identity.kubeconfig(address))?;
        wait_for(LONGEST_WAIT, || self.try_lock(READY))?.ok_or_else(|| Error::Busy(self.folder.join(READY)))
    }

    /// Each try says whether it is by force, and how long it is given.
    fn end_daemon(&self, tries: &[(bool, Duration)]) -> Result<bool, Error> {
        let Some(holder) = self.holder(LOCK)? else { return Ok(false) };
        for &(by_force, patience) in tries {
            os::terminate(holder, by_force).map_err(Error::system("stop the cluster"))?;
            let has_ended = || Ok(self.holder(LOCK)? != Some(holder) && self.holder(READY)? != Some(holder));
            if wait_for(patience, || has_ended().map(|it| it.then_some(())))?.is_some() {
                return Ok(true);
            }
        }
        Err(Error::Busy(self.folder.join(LOCK)))
    }

    pub(super) fn try_lock(&self, name: &str) -> Result<Option<File>, Error> {
        let path = self.folder.join(name);
        let file = os::options().create(true).truncate(false).write(true).open(&path);
        file.and_then(|file| Ok(os::try_lock(&file)?.then_some(file))).map_err(Error::file(&path))
    }

    /// One that is dying is waited for, so that it is never taken for a cluster that runs.
    fn holder(&self, name: &str) -> Result<Option<Holder>, Error> {
        let path = self.folder.join(name);
        let look = || unless_absent(File::open(&path).and_then(|file| os::holder(&file)), &path);
        let Some(holder) = look()? else { return Ok(None) };
        let settled = wait_for(LONGEST_WAIT, || Ok((!os::is_dying(holder)).then_some(())))?;
        settled.ok_or_else(|| Error::Busy(path.clone()))?;
        look()
    }
}

fn wait_for<T>(patience: Duration, mut look: impl FnMut() -> Result<Option<T>, Error>) -> Result<Option<T>, Error> {
    let deadline = Instant::now() + patience;
    loop {
        let found = look()?;
        if found.is_some() || Instant::now() >= deadline {
            return Ok(found);
        }
        std::thread::sleep(LOCK_POLL);
    }
}
