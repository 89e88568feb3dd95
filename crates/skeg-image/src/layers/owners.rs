//! To whom this process can give files.

use std::sync::LazyLock;
use std::{fs, io};

use rustix::fs::{Gid, Uid};
use rustix::io::Errno;

use crate::Digest;

/// Read at first use, which is after the daemon has entered its user namespace.
pub(crate) static OWNERS: LazyLock<Owners> = LazyLock::new(|| {
    let [users, groups] = ["uid_map", "gid_map"].map(|it| fs::read_to_string(format!("/proc/self/{it}")).ok());
    let is_root = rustix::process::geteuid().is_root();
    // A kernel without user namespaces has no maps, and every id.
    let count = |map: &Option<String>| {
        let length = |line: &str| line.split_whitespace().nth(2)?.parse::<u64>().ok();
        map.as_ref().map_or(u32::MAX.into(), |map| map.lines().filter_map(length).sum::<u64>())
    };
    Owners {
        is_root,
        has_others: is_root && count(&users) > 1 && count(&groups) > 1,
        is_nested: count(&users) < u32::MAX.into(),
        maps: Digest::of(format!("{is_root}{}{}", users.unwrap_or_default(), groups.unwrap_or_default()).as_bytes()),
    }
});

pub(crate) struct Owners {
    pub is_root: bool,
    /// Without other ids, every file stays with the one that there is.
    pub has_others: bool,
    /// It is in a user namespace other than the machine's.
    pub is_nested: bool,
    pub maps: Digest,
}

impl Owners {
    /// Says whether the file now has the owner that was asked for.
    pub(super) fn give(
        &self,
        (user, group): (u64, u64),
        change: impl FnOnce(Option<Uid>, Option<Gid>) -> Result<(), Errno>,
    ) -> io::Result<bool> {
        if !self.has_others {
            return Ok((user, group) == (0, 0));
        }
        let id = |id: u64| u32::try_from(id).ok().filter(|&id| id != u32::MAX);
        let refused = |why: &str| io::Error::other(format!("it cannot be given to {user}:{group}, since {why}"));
        let (uid, gid) = id(user).zip(id(group)).ok_or_else(|| refused("Linux has no such id"))?;
        match change(Some(Uid::from_raw(uid)), Some(Gid::from_raw(gid))) {
            Ok(()) => Ok(true),
            Err(Errno::INVAL) => Err(refused(
                "that is past your subordinate ids: widen your range in /etc/subuid and /etc/subgid, \
                 then run `skeg local stop`",
            )),
            Err(Errno::PERM) => Err(refused("skeg lacks CAP_CHOWN, or the file system of SKEG_HOME keeps no owners")),
            Err(error) => Err(error.into()),
        }
    }
}
