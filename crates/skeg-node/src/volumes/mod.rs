//! A pod's volumes, as folders.

mod group;
mod projected;
mod writer;

use std::io;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use skeg_engine::node::volumes_in_use;
use skeg_engine::{Key, Kind, Store, Stored, host_access};
use skeg_model::{Quantity, Str, Value};

pub(crate) use self::projected::Projection;
use crate::error::{Step, failure};
use crate::layout;
use crate::node::Node;

const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";

/// By the volume's name.
pub(crate) type Sources = FxHashMap<Str, Source>;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub folder: PathBuf,
    pub is_writable: bool,
    pub is_projected: bool,
    medium: Medium,
}

#[derive(Clone, Debug)]
enum Medium {
    /// A folder of the node's, open to every user.
    Disk,
    /// A tmpfs of the pod's own, with its size.
    Memory(Option<i64>),
    /// With the mode of its folder, which on Kubernetes is a tmpfs for all but a ConfigMap.
    Projected(u32),
    /// With the `type` of a `hostPath`.
    Host(Str),
}

pub(crate) fn locate(node: &Node, pod: &Stored, store: &Store) -> io::Result<Sources> {
    let locate = |volume: &Value| {
        let source = Source::of(node, pod, store, volume).map_err(|error| blame(volume["name"].text(), &error))?;
        Ok((volume["name"].text().into(), source))
    };
    volumes_in_use(pod).map(locate).collect()
}

/// Makes the folders, and gives them to the pod's `fsGroup`, which takes as long as they are large.
pub(crate) fn prepare(sources: &Sources, pod: &Value, group: Option<u32>) -> io::Result<()> {
    let looks_first = pod["spec"]["securityContext"]["fsGroupChangePolicy"] == "OnRootMismatch";
    for (name, Source { folder, medium, is_writable, .. }) in sources {
        let prepared = match medium {
            Medium::Host(kind) => check_host_path(folder, kind),
            Medium::Memory(_) => layout::make_folder(folder),
            Medium::Projected(mode) => layout::make_folder(folder).and_then(|()| layout::set_mode(folder, *mode)),
            Medium::Disk if folder.exists() => Ok(()),
            Medium::Disk => layout::make_folder(folder).and_then(|()| layout::set_mode(folder, 0o777)),
        };
        let group = group.filter(|_| matches!((medium, is_writable), (Medium::Disk, true) | (Medium::Projected(_), _)));
        let given = prepared.and_then(|()| group.map_or(Ok(()), |group| group::give(folder, group, looks_first)));
        given.map_err(|error| blame(name, &error))?;
    }
    Ok(())
}

/// The folder and the options of each tmpfs.
pub(crate) fn in_memory(sources: &Sources, group: Option<u32>) -> impl Iterator<Item = (PathBuf, String)> {
    sources.values().filter_map(move |source| {
        let Medium::Memory(size) = source.medium else { return None };
        let owner = group.map_or("mode=1777".to_owned(), |group| format!("mode=3777,gid={group}"));
        Some((source.folder.clone(), owner + &size.map(|size| format!(",size={size}")).unwrap_or_default()))
    })
}

/// Whether the node made the folder of a persistent volume.
pub(crate) fn is_provisioned(volume: &Stored) -> bool {
    volume.annotation(PROVISIONED_BY).is_some() && !volume["spec"]["csi"].is_null()
}

impl Source {
    fn of(node: &Node, pod: &Stored, store: &Store, volume: &Value) -> io::Result<Self> {
        let (name, (kind, settings)) = (volume["name"].text(), kind_of(volume, &["name"]));
        let place = node.host.layout.pod(&pod.uid).volume(name);
        let (folder, medium) = match kind {
            "emptyDir" if settings["medium"] == "Memory" => (
                place.memory,
                Medium::Memory(Quantity::of(&settings["sizeLimit"]).map(Quantity::units).filter(|it| *it > 0)),
            ),
            "emptyDir" if settings["medium"].text().is_empty() => (place.disk, Medium::Disk),
            "configMap" => (place.memory, Medium::Projected(0o777)),
            "downwardAPI" | "projected" | "secret" => (place.memory, Medium::Projected(0o1777)),
            "hostPath" => on_host(settings),
            "persistentVolumeClaim" => {
                claimed(node, store, &pod.key.sibling(Kind::CLAIM, settings["claimName"].text()))?
            }
            "ephemeral" => claimed(node, store, &pod.key.sibling(Kind::CLAIM, format!("{}-{name}", pod.name())))?,
            other => return failure(format!("skeg's node does not mount this `{other}`")),
        };
        if matches!(medium, Medium::Host(_)) && !node.settings.allows_host_access {
            return failure(format!("it gives access to this machine; {}", host_access::REMEDY));
        }
        let is_projected = matches!(medium, Medium::Projected(_));
        Ok(Self { folder, is_writable: !is_projected && !settings["readOnly"].is_true(), is_projected, medium })
    }
}

fn claimed(node: &Node, store: &Store, claim: &Key) -> io::Result<(PathBuf, Medium)> {
    let volume = store.get(claim).and_then(|it| store.get(&Key::global(Kind::VOLUME, it["spec"]["volumeName"].text())));
    let Some(volume) = volume else { return failure(format!("the claim \"{}\" is not bound", claim.name)) };
    match kind_of(&volume["spec"], &["capacity", "claimRef", "nodeAffinity"]) {
        _ if volume["spec"]["volumeMode"] == "Block" => failure("skeg's node has no block volumes"),
        _ if is_provisioned(volume) => Ok((node.host.layout.volume(volume.name()), Medium::Disk)),
        ("hostPath" | "local", settings) => Ok(on_host(settings)),
        (other, _) => failure(format!("skeg's node does not mount the `{other}` of the volume \"{}\"", volume.name())),
    }
}

/// The one field that says what sort of volume it is.
fn kind_of<'a>(volume: &'a Value, others: &[&str]) -> (&'a str, &'a Value) {
    let found =
        volume.entries().iter().find(|(key, value)| value.as_map().is_some() && !others.contains(&key.as_str()));
    found.map_or(("emptyDir", &Value::Null), |(key, value)| (key, value))
}

fn on_host(settings: &Value) -> (PathBuf, Medium) {
    (Path::new("/").join(settings["path"].text()), Medium::Host(settings["type"].text().into()))
}

fn check_host_path(path: &Path, kind: &str) -> io::Result<()> {
    match kind {
        "" | "DirectoryOrCreate" if !path.exists() => layout::make_folder(path)?,
        "FileOrCreate" if !path.exists() => layout::write(path, "")?,
        _ => {}
    }
    let found = path.metadata().to(format_args!("find {}", path.display()))?.file_type();
    let is_right = match kind.trim_end_matches("OrCreate") {
        "Directory" => found.is_dir(),
        "File" => found.is_file(),
        "Socket" => found.is_socket(),
        "CharDevice" => found.is_char_device(),
        "BlockDevice" => found.is_block_device(),
        _ => true,
    };
    if is_right { Ok(()) } else { failure(format!("hostPath type check failed: {} is not a {kind}", path.display())) }
}

fn blame(volume: &str, error: &io::Error) -> io::Error {
    io::Error::other(format!("MountVolume.SetUp failed for volume \"{volume}\" : {error}"))
}
