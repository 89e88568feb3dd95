//! Making an image of a program and what it needs, without running anything.

mod elf;
mod gather;
mod libraries;
mod reach;
mod tree;

use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde_json::{Value, json};

use self::gather::Gathering;
pub use self::reach::Reach;
pub(crate) use self::tree::header;
use crate::digest::Hashing;
use crate::{Digest, Error, Layer, Name, Origin, Record, Store, oci};

#[derive(Clone, Debug)]
pub struct Recipe {
    /// A path, a name on the `PATH`, or `skeg` for the running program.
    pub executable: PathBuf,
    pub arguments: Vec<String>,
    pub additions: Vec<Addition>,
    pub user: u32,
    /// Where relative paths start.
    pub folder: PathBuf,
    pub reach: Reach,
}

/// `PATH[:TO]`: a file, a folder, or a program on the `PATH`.
#[derive(Clone, Debug)]
pub struct Addition {
    from: PathBuf,
    to: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Packed {
    pub record: Record,
    /// The name stood for another image before, or for none.
    pub is_new: bool,
    /// About the files of added folders: what was left out, or will not load.
    pub warnings: Vec<String>,
}

/// An image before its files are read.
struct Draft<'a> {
    gathered: Gathering<'a>,
    process: Value,
    source: String,
}

impl Store {
    /// The same files always give the same image. If none has been touched since the last time, none is read through.
    pub fn pack(&self, name: &Name, recipe: &Recipe) -> Result<Packed, Error> {
        let draft = Draft::new(self, recipe)?;
        // A record that is damaged is replaced, and any other fault shows again when this one is committed.
        let before = self.find(name).ok().flatten();
        let record = match before.clone().filter(|it| self.is_current(it, &draft)) {
            Some(record) => record,
            None => self.change(|lease| {
                let files = lease.receive(|output| draft.gathered.tree.write(output)).map_err(failed)?;
                let config = lease.receive(|output| output.write_all(&draft.config(&files.digest))).map_err(failed)?;
                let layers =
                    vec![Layer { blob: files.digest.clone(), size: files.size, diff_id: files.digest.clone() }];
                let (name, id, source) = (name.clone(), config.digest.clone(), Some(draft.source.clone()));
                [files, config].into_iter().try_for_each(|blob| lease.keep(blob))?;
                lease.commit(Record { name, origin: Origin::Packed, id, layers, digests: Vec::new(), source })
            })?,
        };
        Ok(Packed { is_new: before.is_none_or(|it| it.id != record.id), record, warnings: draft.gathered.warnings })
    }

    /// The [`Record::local_version`] that `pack` would give. It stores nothing.
    pub fn foresee_pack(&self, name: &Name, recipe: &Recipe) -> Result<String, Error> {
        let draft = Draft::new(self, recipe)?;
        if let Some(record) = self.find(name).ok().flatten().filter(|it| self.is_current(it, &draft)) {
            return Ok(record.id.short().to_owned());
        }
        let mut files = Hashing::new(io::sink());
        draft.gathered.tree.write(&mut files).map_err(failed)?;
        Ok(Digest::of(&draft.config(&files.digest())).short().to_owned())
    }

    fn is_current(&self, record: &Record, draft: &Draft<'_>) -> bool {
        record.source.as_ref() == Some(&draft.source) && record.blobs().all(|blob| self.blob_path(blob).exists())
    }
}

impl<'a> Draft<'a> {
    fn new(store: &'a Store, recipe: &'a Recipe) -> Result<Self, Error> {
        let gathered = Gathering::run(recipe, &store.0.surroundings)?;
        let process = json!({
            "Entrypoint": [gathered.entrypoint],
            "Cmd": recipe.arguments,
            "Env": [format!("PATH={}", gathered.search_path.join(":"))],
            "User": recipe.user.to_string(),
            "WorkingDir": gathered.working_folder(),
        });
        let source = format!("{} {process} {}", env!("CARGO_PKG_VERSION"), gathered.tree.fingerprint());
        Ok(Self { gathered, process, source: Digest::of(source.as_bytes()).to_string() })
    }

    fn config(&self, layer: &Digest) -> Vec<u8> {
        let config = json!({
            "architecture": oci::architecture(),
            "os": "linux",
            "config": self.process,
            "rootfs": {"type": "layers", "diff_ids": [layer]},
        });
        config.to_string().into_bytes()
    }
}

impl FromStr for Addition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (from, to) = text.rsplit_once(':').map_or((text, None), |it| (it.0, Some(it.1)));
        if from.is_empty() || to.is_some_and(|to| !to.starts_with('/')) {
            return Err("write PATH, or PATH:TO where TO is an absolute path in the image");
        }
        Ok(Self { from: from.into(), to: to.map(PathBuf::from) })
    }
}

fn fault(path: &Path, reason: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("{}: {reason}", path.display()))
}

#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
fn failed(error: io::Error) -> Error {
    Error::Pack { addition: None, reason: error.to_string() }
}
