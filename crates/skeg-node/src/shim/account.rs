//! Who a container runs as, from its security context and its image's own lists of users and groups.

use std::io::{self, Read};

use pathrs::flags::OpenFlags;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::host::Ids;

const MOST_LIST_BYTES: u64 = 8 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct Account {
    /// A name or a number, as is `group`.
    pub user: String,
    /// With none, the user's own.
    pub group: Option<String>,
    pub more_groups: Vec<u32>,
    /// The groups that the image gives the user count too.
    pub merges: bool,
    pub ids: Ids,
}

impl Account {
    /// Sets the user of an OCI process, and its home unless it has one.
    pub(super) fn assign(&self, image: &pathrs::Root, process: &mut Value) -> io::Result<()> {
        let (users, groups) = (read(image, "etc/passwd"), read(image, "etc/group"));
        let (uid, mut gids, home) = self.resolve(&users, &groups).map_err(io::Error::other)?;
        if self.ids.is_only_root() {
            // The image's groups for root, and `fsGroup`, open nothing where every file is root's.
            gids.truncate(1);
        }
        self.ids.check(uid, &gids)?;
        let additional = if self.ids.is_only_root() { &[][..] } else { &gids };
        process["user"] = json!({ "uid": uid, "gid": gids[0], "additionalGids": additional, "umask": 0o022 });
        // With none, libcontainer would ask the C library, which loads code from the image.
        let is_home = |it: &Value| it.as_str().is_some_and(|it| it.starts_with("HOME=") && it != "HOME=");
        if let Some(variables) = process["env"].as_array_mut().filter(|all| !all.iter().any(is_home)) {
            variables.push(format!("HOME={home}").into());
        }
        Ok(())
    }

    /// The user, its groups with the primary one first, and its home.
    fn resolve<'a>(&self, users: &'a str, groups: &str) -> Result<(u32, Vec<u32>, &'a str), String> {
        let (uid, entry) = find(users, &self.user).ok_or_else(|| format!("the image has no user `{}`", self.user))?;
        let gid = match &self.group {
            Some(group) => find(groups, group).ok_or_else(|| format!("the image has no group `{group}`"))?.0,
            None => entry.get(3).and_then(|gid| gid.parse().ok()).unwrap_or(0),
        };
        let has_user =
            |group: &Vec<&str>| group.get(3).is_some_and(|all| all.split(',').any(|it| Some(&it) == entry.first()));
        let joined = entries(groups).filter(|group| self.merges && has_user(group)).filter_map(|it| it[2].parse().ok());
        let mut others: Vec<u32> = joined.chain(self.more_groups.iter().copied()).filter(|it| *it != gid).collect();
        others.sort_unstable();
        others.dedup();
        others.insert(0, gid);
        Ok((uid, others, entry.get(5).filter(|home| !home.is_empty()).unwrap_or(&"/")))
    }
}

/// The number of a user or a group, and the fields of its entry. A number needs no entry.
fn find<'a>(list: &'a str, wanted: &str) -> Option<(u32, Vec<&'a str>)> {
    let number = wanted.parse().ok();
    let entry = entries(list).find(|entry| entry[if number.is_some() { 2 } else { 0 }] == wanted).unwrap_or_default();
    Some((number.or_else(|| entry.get(2)?.parse().ok())?, entry))
}

fn entries(list: &str) -> impl Iterator<Item = Vec<&str>> {
    list.lines().map(|line| line.split(':').collect::<Vec<_>>()).filter(|fields| fields.len() >= 3)
}

/// Empty if the image has no such file. It may be a pipe, which must not be waited for.
fn read(image: &pathrs::Root, path: &str) -> String {
    let mut bytes = Vec::new();
    if let Ok(file) = image.open_subpath(path, OpenFlags::O_RDONLY | OpenFlags::O_NONBLOCK) {
        _ = file.take(MOST_LIST_BYTES).read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::{Account, Ids};

    #[test]
    fn follows_the_lists_of_the_image() {
        let users = "root:x:0:0::/root:/bin/sh\nbroken\nweb:x:101:102::/srv:/bin/false";
        let groups = "root:x:0:\nweb:x:102:\nlogs:x:4:other,web";
        for (user, group, merges, expected) in [
            ("0", None, true, Ok((0, vec![0, 7], "/root"))),
            ("web", None, true, Ok((101, vec![102, 4, 7], "/srv"))),
            ("101", Some("logs"), true, Ok((101, vec![4, 7], "/srv"))),
            ("web", Some("9"), false, Ok((101, vec![9, 7], "/srv"))),
            ("1000", None, true, Ok((1000, vec![0, 7], "/"))),
            ("nobody", None, true, Err("the image has no user `nobody`".to_owned())),
            ("web", Some("staff"), true, Err("the image has no group `staff`".to_owned())),
        ] {
            let (user, group, ids) = (user.to_owned(), group.map(str::to_owned), Ids::here().unwrap());
            assert_eq!(Account { user, group, more_groups: vec![7], merges, ids }.resolve(users, groups), expected);
        }
    }
}
