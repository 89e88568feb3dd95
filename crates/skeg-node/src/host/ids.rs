//! An ordinary user runs the whole node as the root of one user namespace, with their subordinate ids as its others.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use rustix::process::{Pid, WaitOptions, getegid, geteuid};
use rustix::thread::UnshareFlags;
use serde::{Deserialize, Serialize};

use super::{Lack, namespaces};
use crate::error::{Step, failure};
use crate::{Error, sys};

/// How many ids this process's user namespace has, from 0 up.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ids {
    users: u64,
    groups: u64,
}

/// The first id and the number of them.
type Range = (u32, u32);

impl Ids {
    pub(crate) fn here() -> io::Result<Self> {
        let count = |map: &str| {
            let lengths =
                |text: String| text.lines().filter_map(|it| it.split_whitespace().nth(2)?.parse::<u64>().ok()).sum();
            fs::read_to_string(format!("/proc/self/{map}")).map(lengths)
        };
        Ok(Self { users: count("uid_map")?, groups: count("gid_map")? })
    }

    /// Root here is root on the machine.
    pub(crate) fn are_the_machines(self) -> bool {
        self.users == u64::from(u32::MAX)
    }

    /// The kernel then allows no supplementary groups either.
    pub(crate) fn is_only_root(self) -> bool {
        self.groups == 1
    }

    pub(crate) fn check(self, user: u32, groups: &[u32]) -> io::Result<()> {
        let group = groups.iter().find(|group| u64::from(**group) >= self.groups).map(|id| ("group", *id, self.groups));
        match (u64::from(user) >= self.users).then_some(("user", user, self.users)).or(group) {
            None => Ok(()),
            Some((what, id, 1)) => {
                failure(format!("the {what} {id} cannot be used, since {}", Lack::of_ids(&user_name())))
            }
            Some((what, id, count)) => failure(format!(
                "the {what} {id} is past the {count} ids that the cluster has: use a lower one, or widen your ranges in \
                 /etc/subuid and /etc/subgid and run `skeg local stop`"
            )),
        }
    }

    pub(super) fn lack() -> Option<Lack> {
        (!geteuid().is_root() && subordinates().is_none()).then(|| Lack::of_ids(&user_name()))
    }
}

pub(super) fn become_root() -> Result<(), Error> {
    if geteuid().is_root() {
        return Ok(());
    }
    // Only a process outside a namespace can give it several ids, so a child makes it and this one follows.
    let (mut ours, mut theirs) = UnixStream::pair()?;
    let child = sys::fork(|| {
        let code = sys::unshare(UnshareFlags::NEWUSER).err().and_then(|error| error.raw_os_error()).unwrap_or(0);
        _ = theirs.write_all(&code.to_ne_bytes());
        _ = theirs.read(&mut [0]);
    })?;
    drop(theirs);
    let mut code = [0; 4];
    let entered = ours.read_exact(&mut code).map_err(Error::from).and_then(|()| match i32::from_ne_bytes(code) {
        0 => Ok(map_ids(child).and_then(|()| namespaces::enter(File::open(format!("/proc/{child}/ns/user"))?))?),
        code => Err(Error::Lacks(Lack::of_user_namespaces(&io::Error::from_raw_os_error(code)))),
    });
    _ = ours.write(&[0]);
    _ = rustix::process::waitpid(Some(child), WaitOptions::empty());
    entered
}

fn map_ids(child: Pid) -> io::Result<()> {
    let own = [geteuid().as_raw(), getegid().as_raw()];
    let Some(subordinates) = subordinates() else {
        let maps = [
            ("setgroups", "deny".to_owned()),
            ("uid_map", format!("0 {} 1", own[0])),
            ("gid_map", format!("0 {} 1", own[1])),
        ];
        return maps.iter().try_for_each(|(file, text)| fs::write(format!("/proc/{child}/{file}"), text)).to("map ids");
    };
    let start = |((program, (first, count)), own): ((PathBuf, Range), u32)| {
        let numbers = [0, own, 1, 1, first, count].map(|number| number.to_string());
        Command::new(program).arg(child.to_string()).args(numbers).stderr(Stdio::piped()).spawn()
    };
    let helpers: Vec<_> = subordinates.into_iter().zip(own).map(start).collect();
    helpers.into_iter().try_for_each(|helper| match helper?.wait_with_output()? {
        output if output.status.success() => Ok(()),
        output => failure(String::from_utf8_lossy(&output.stderr).trim()).to("map your subordinate ids"),
    })
}

/// For users and for groups: the program that maps them, and the user's widest range.
fn subordinates() -> Option<[(PathBuf, Range); 2]> {
    let owners = [user_name(), geteuid().as_raw().to_string()];
    let range = |line: &str| {
        let mut fields = line.trim().split(':');
        fields.next().filter(|owner| owners.iter().any(|it| it == owner))?;
        Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?))
    };
    let find = |program: &str, file: &str| {
        let path = std::env::var_os("PATH")?;
        let program = std::env::split_paths(&path).map(|folder| folder.join(program)).find(|it| it.is_file())?;
        Some((program, fs::read_to_string(file).ok()?.lines().filter_map(range).max_by_key(|(_, count)| *count)?))
    };
    Some([find("newuidmap", "/etc/subuid")?, find("newgidmap", "/etc/subgid")?])
}

fn user_name() -> String {
    let id = geteuid().as_raw().to_string();
    let accounts = fs::read_to_string("/etc/passwd").unwrap_or_default();
    let account = accounts.lines().find(|line| id != "0" && line.split(':').nth(2) == Some(&id));
    let name = account.and_then(|line| line.split(':').next()).map(str::to_owned);
    name.or_else(|| std::env::var("USER").ok()).unwrap_or_else(|| "$USER".to_owned())
}
