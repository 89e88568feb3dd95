//! What the user has said of the node. It is kept from one start to the next.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::failure;
use crate::layout;

const FILE: &str = "settings.json";
const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub allows_host_access: bool,
    /// Nothing is pulled, and nothing leaves the cluster.
    pub is_offline: bool,
    pub labels: BTreeMap<String, String>,
    /// Quantities by resource, in place of what the machine has.
    pub capacity: BTreeMap<String, String>,
    /// URLs by registry.
    pub mirrors: BTreeMap<String, String>,
    /// Read after the usual ones.
    pub cdi_folders: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u64,
    #[serde(flatten)]
    settings: Settings,
}

impl Settings {
    /// From the node's folder.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let path = folder.join(FILE);
        match layout::load(&path) {
            Ok(Stored { format: FORMAT, settings }) => Ok(settings),
            Ok(Stored { format, .. }) => {
                failure(format!("{} has format {format}, which this version of skeg does not read", path.display()))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(error),
        }
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        layout::make_folder(folder)?;
        layout::save(&folder.join(FILE), &Stored { format: FORMAT, settings: self.clone() })?;
        File::open(folder.join(FILE))?.sync_all()
    }
}

#[cfg(test)]
mod tests {
    use super::{FILE, Settings};

    const FORMAT_1: &str = r#"{"format":1,"allowsHostAccess":true,"isOffline":true,"labels":{"pool":"gpu"},"capacity":{"cpu":"16"},"mirrors":{"example.com":"https://mirror.example.com"},"cdiFolders":["/cdi"]}"#;

    #[test]
    fn reads_format_1_whole_and_refuses_a_later_one() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, file) = (folder.path(), folder.path().join(FILE));
        std::fs::write(&file, FORMAT_1).unwrap();
        Settings::read(folder).unwrap().write(folder).unwrap();
        assert_eq!(std::fs::read_to_string(&file).unwrap(), FORMAT_1);
        std::fs::write(&file, FORMAT_1.replace(":1,", ":2,")).unwrap();
        assert!(Settings::read(folder).unwrap_err().to_string().contains("has format 2"));
    }
}
