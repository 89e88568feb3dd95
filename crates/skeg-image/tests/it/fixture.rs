//! Images that are made by hand, and a store to put them in.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use skeg_image::{Digest, Error, Image, Policy, Request, Store, Surroundings};
use tar::{EntryType, Header};
use tempfile::TempDir;

pub(crate) const INDEX: &str = "application/vnd.oci.image.index.v1+json";
pub(crate) const MANIFEST: &str = "application/vnd.oci.image.manifest.v1+json";

/// A store that sees only the programs in `bin` and the Docker config in `config.json`.
pub(crate) struct Bench {
    pub store: Store,
    pub layers: PathBuf,
    folder: TempDir,
}

/// Writes names and link targets as they are given, which the `tar` crate would refuse.
#[derive(Default)]
pub(crate) struct Tar(Vec<u8>);

/// An image for this machine.
pub(crate) struct Sample {
    pub config: Vec<u8>,
    pub blobs: Vec<Vec<u8>>,
}

impl Bench {
    pub(crate) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let path = |name| folder.path().join(name);
        let surroundings = Surroundings { programs: vec![path("bin")], docker_config: Some(path("config.json")) };
        Self { store: Store::within(path("store"), surroundings), layers: path("layers"), folder }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Another process writes it: a file that this one had open could be inherited, and be too busy to run.
    pub(crate) fn script(&self, name: &str, text: &str) {
        self.write(name, "");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", r#"rm "$1"; printf '#!/bin/sh\n%s\n' "$2" > "$1""#, "sh"]).arg(self.path(name)).arg(text);
        assert!(shell.status().unwrap().success());
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Offline, so that no test can reach a registry by mistake.
    pub(crate) fn request<'a>(&'a self, name: &'a str) -> Request<'a> {
        let (policy, layers) = (Policy::IfNotPresent, &self.layers);
        Request { name, policy, docker_configs: &[], mirrors: &[], is_offline: true, layers }
    }

    pub(crate) async fn provide(&self, request: Request<'_>) -> Result<Image, Error> {
        self.store.provide(request, &|_| ()).await
    }

    /// Imports an image of these layers, and unpacks it.
    pub(crate) async fn unpack(&self, layers: &[Vec<u8>]) -> Result<Image, Error> {
        self.store.import(&Sample::new(layers).docker_archive(&["layered"])[..], None)?;
        self.provide(self.request("layered")).await
    }

    pub(crate) fn count(&self, folder: &str) -> usize {
        fs::read_dir(self.path(folder)).map_or(0, Iterator::count)
    }
}

impl Tar {
    /// `data` is the target of a link, and the content of anything else.
    pub(crate) fn add(mut self, kind: EntryType, name: &str, data: &[u8], edit: impl FnOnce(&mut Header)) -> Self {
        let is_link = kind.is_symlink() || kind.is_hard_link();
        for (long, text) in [(EntryType::GNULongName, name.as_bytes()), (EntryType::GNULongLink, data)] {
            if text.len() >= 100 && (is_link || long == EntryType::GNULongName) {
                self = self.entry(long, "long", str::from_utf8(text).unwrap());
            }
        }
        let mut header = Header::new_gnu();
        header.set_entry_type(kind);
        header.set_mode(if kind.is_dir() { 0o755 } else { 0o644 });
        let fill = |field: &mut [u8], text: &[u8]| field.iter_mut().zip(text).for_each(|(to, from)| *to = *from);
        fill(&mut header.as_old_mut().name, name.as_bytes());
        let (target, content) = if is_link { (data, &[][..]) } else { (&[][..], data) };
        fill(&mut header.as_old_mut().linkname, target);
        header.set_size(content.len() as u64);
        edit(&mut header);
        header.set_cksum();
        self.0.extend([header.as_bytes(), content].concat());
        self.0.resize(self.0.len().next_multiple_of(512), 0);
        self
    }

    pub(crate) fn entry(self, kind: EntryType, name: &str, data: &str) -> Self {
        self.add(kind, name, data.as_bytes(), |_| ())
    }

    pub(crate) fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.add(EntryType::Regular, name, content.as_ref(), |_| ())
    }

    pub(crate) fn blob(self, content: &[u8]) -> Self {
        self.file(&format!("blobs/sha256/{}", Digest::of(content).hex()), content)
    }

    pub(crate) fn end(self) -> Vec<u8> {
        [self.0, vec![0; 1024]].concat()
    }
}

impl Sample {
    pub(crate) fn new(layers: &[Vec<u8>]) -> Self {
        let config = json!({
            "os": "linux",
            "architecture": architecture(),
            "config": {"Entrypoint": ["/serve"], "Cmd": null, "Env": ["A=b"], "User": "7:8", "WorkingDir": "/work"},
            "rootfs": {"type": "layers", "diff_ids": layers.iter().map(|it| Digest::of(it)).collect::<Vec<_>>()},
        });
        Self { config: config.to_string().into_bytes(), blobs: layers.to_vec() }
    }

    /// One layer, with the file `text`.
    pub(crate) fn saying(text: &str) -> Self {
        Self::new(&[Tar::default().file("text", text).end()])
    }

    pub(crate) fn id(&self) -> Digest {
        Digest::of(&self.config)
    }

    pub(crate) fn manifest(&self) -> Vec<u8> {
        let layers: Vec<_> =
            self.blobs.iter().map(|it| describe("application/vnd.oci.image.layer.v1.tar", it)).collect();
        let config = describe("application/vnd.oci.image.config.v1+json", &self.config);
        json!({"schemaVersion": 2, "mediaType": MANIFEST, "config": config, "layers": layers}).to_string().into_bytes()
    }

    /// It lists an image for another machine first, which is nowhere to be had.
    pub(crate) fn index(&self) -> Vec<u8> {
        let entry = |manifest: &[u8], architecture| {
            let mut entry = describe(MANIFEST, manifest);
            entry["platform"] = json!({"os": "linux", "architecture": architecture});
            entry
        };
        let manifests = [entry(b"absent", "mips"), entry(&self.manifest(), architecture())];
        json!({"schemaVersion": 2, "mediaType": INDEX, "manifests": manifests}).to_string().into_bytes()
    }

    pub(crate) fn docker_archive(&self, tags: &[&str]) -> Vec<u8> {
        let names: Vec<_> = (0..self.blobs.len()).map(|at| format!("{at}/layer.tar")).collect();
        let tar = names.iter().zip(&self.blobs).fold(Tar::default(), |tar, (name, blob)| tar.file(name, blob));
        let manifest =
            json!([{"Config": "config.json", "RepoTags": (!tags.is_empty()).then_some(tags), "Layers": names}]);
        tar.file("config.json", &self.config).file("manifest.json", manifest.to_string()).end()
    }
}

pub(crate) fn describe(kind: &str, content: &[u8]) -> Value {
    json!({"mediaType": kind, "digest": Digest::of(content), "size": content.len()})
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// In two frames with one to skip between them, as a chunked layer has.
pub(crate) fn zstd(bytes: &[u8]) -> Vec<u8> {
    let frame = |part| ruzstd::encoding::compress_to_vec(part, ruzstd::encoding::CompressionLevel::Fastest);
    let (first, second) = bytes.split_at(bytes.len() / 2);
    [frame(first), vec![0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 1, 2], frame(second)].concat()
}

pub(crate) fn read(root: &Path, name: &str) -> String {
    fs::read_to_string(root.join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[track_caller]
pub(crate) fn assert_fails<T: std::fmt::Debug>(outcome: Result<T, Error>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words) && !message.contains('\n'), "{message}");
}

fn architecture() -> &'static str {
    match std::env::consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        other => other,
    }
}
