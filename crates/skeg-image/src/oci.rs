//! The documents of an image, as far as skeg reads them. Docker's and the OCI's have the same fields.

use std::collections::BTreeMap;

use oci_client::manifest::{
    IMAGE_CONFIG_MEDIA_TYPE, IMAGE_DOCKER_CONFIG_MEDIA_TYPE, IMAGE_MANIFEST_LIST_MEDIA_TYPE, IMAGE_MANIFEST_MEDIA_TYPE,
    OCI_IMAGE_INDEX_MEDIA_TYPE, OCI_IMAGE_MEDIA_TYPE,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use crate::error::excerpt;
use crate::{Digest, Error, Layer};

pub(crate) const MOST_DOCUMENT_BYTES: u64 = 4 << 20;
/// Of indexes within indexes.
pub(crate) const MOST_NESTING: usize = 4;
const MOST_LAYERS: usize = 128;
pub(crate) const MANIFEST_TYPES: &[&str] =
    &[OCI_IMAGE_INDEX_MEDIA_TYPE, OCI_IMAGE_MEDIA_TYPE, IMAGE_MANIFEST_LIST_MEDIA_TYPE, IMAGE_MANIFEST_MEDIA_TYPE];

/// A manifest, or else an index of them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Manifest {
    schema_version: Option<u32>,
    artifact_type: Option<String>,
    config: Option<Descriptor>,
    #[serde(default, deserialize_with = "or_default")]
    layers: Vec<Descriptor>,
    #[serde(default, deserialize_with = "or_default")]
    manifests: Vec<Descriptor>,
}

pub(crate) enum Contents {
    Image { config: Box<Descriptor>, layers: Vec<Descriptor> },
    Index(Vec<Descriptor>),
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Descriptor {
    media_type: Option<String>,
    artifact_type: Option<String>,
    pub digest: Digest,
    pub size: u64,
    pub platform: Option<Platform>,
    #[serde(default, deserialize_with = "or_default")]
    pub annotations: BTreeMap<String, String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Platform {
    os: String,
    architecture: String,
    variant: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Config {
    #[serde(flatten)]
    platform: Platform,
    #[serde(rename = "config", default, deserialize_with = "or_default")]
    pub process: Process,
    rootfs: RootFs,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(crate) struct Process {
    pub entrypoint: Option<Vec<String>>,
    pub cmd: Option<Vec<String>>,
    pub env: Option<Vec<String>>,
    pub user: Option<String>,
    pub working_dir: Option<String>,
    pub stop_signal: Option<String>,
}

#[derive(Deserialize)]
struct RootFs {
    r#type: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    diff_ids: Vec<Digest>,
}

pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<T, Error> {
    check_size(bytes.len() as u64, what)?;
    serde_json::from_slice(bytes)
        .map_err(|error| Error::Content(format!("its {what} is malformed: {}", excerpt(&error.to_string()))))
}

pub(crate) fn check_size(size: u64, what: &str) -> Result<(), Error> {
    if size > MOST_DOCUMENT_BYTES {
        return Err(Error::Content(format!("its {what} is past the limit of {} MiB", MOST_DOCUMENT_BYTES >> 20)));
    }
    Ok(())
}

/// This machine's, in Go's words.
pub(crate) fn architecture() -> &'static str {
    match std::env::consts::ARCH {
        "x86_64" => "amd64",
        "x86" => "386",
        "aarch64" => "arm64",
        "powerpc64" => "ppc64le",
        "loongarch64" => "loong64",
        same => same,
    }
}

/// The entry of an index that suits this machine best.
pub(crate) fn choose<'a>(entries: impl Iterator<Item = &'a Descriptor> + Clone) -> Result<&'a Descriptor, Error> {
    let rank = |entry: &&Descriptor| match entry.platform.as_ref().map(|it| it.variant.as_deref()) {
        // The usual baseline of each architecture.
        Some(None | Some("" | "v1" | "v7" | "v8")) => 0,
        Some(_) => 1,
        None => 2,
    };
    let best = entries.clone().filter(|entry| entry.platform.as_ref().is_none_or(Platform::is_ours)).min_by_key(rank);
    best.ok_or_else(|| other_platforms(entries.filter_map(|entry| entry.platform.as_ref())))
}

impl Manifest {
    pub(crate) fn contents(mut self) -> Result<Contents, Error> {
        let Some(config) = self.config.take() else {
            if self.schema_version == Some(1) {
                return Err(Error::Content("its manifest has Docker's retired schema 1: build it again".to_owned()));
            }
            return Ok(Contents::Index(self.entries()));
        };
        match config.media_type.as_deref().filter(|it| is_artifact(it)) {
            Some(config_type) => {
                let kind = excerpt(self.artifact_type.as_deref().unwrap_or(config_type));
                Err(Error::Content(format!("it is not a container image, but an artifact of the type {kind}")))
            }
            None => Ok(Contents::Image { config: config.into(), layers: self.layers }),
        }
    }

    /// Those that may lead to an image. An index can list anything else beside them, which is no fault.
    pub(crate) fn entries(mut self) -> Vec<Descriptor> {
        self.manifests.retain(|entry| {
            entry.media_type.as_deref().is_none_or(|it| MANIFEST_TYPES.contains(&it))
                && !entry.artifact_type.as_deref().is_some_and(is_artifact)
        });
        self.manifests
    }
}

/// Old engines gave an image's config a generic type, so only a vendor's type marks something else.
fn is_artifact(config_type: &str) -> bool {
    config_type.starts_with("application/vnd.")
        && ![IMAGE_CONFIG_MEDIA_TYPE, IMAGE_DOCKER_CONFIG_MEDIA_TYPE].contains(&config_type)
}

impl Platform {
    fn is_ours(&self) -> bool {
        matches!(&*self.os, "linux" | "") && [architecture(), ""].contains(&&*self.architecture)
    }
}

impl Config {
    /// Pairs the blobs of the layers, and their sizes, with what each must unpack to. The image must be able to run.
    pub(crate) fn layers(&self, blobs: Vec<(Digest, u64)>) -> Result<Vec<Layer>, Error> {
        let (found, listed) = (blobs.len(), self.rootfs.diff_ids.len());
        if !self.platform.is_ours() {
            return Err(other_platforms([&self.platform].into_iter()));
        } else if let Some(other) = self.rootfs.r#type.as_deref().filter(|it| *it != "layers") {
            return Err(Error::Content(format!("its rootfs is of the unknown type {:?}", excerpt(other))));
        } else if found != listed {
            return Err(Error::Content(format!("it has {found} layers, and its config lists {listed}")));
        } else if !(1..=MOST_LAYERS).contains(&found) {
            return Err(Error::Content(format!("it has {found} layers, and an image has from 1 to {MOST_LAYERS}")));
        }
        let pairs = blobs.into_iter().zip(self.rootfs.diff_ids.iter().cloned());
        Ok(pairs.map(|((blob, size), diff_id)| Layer { blob, size, diff_id }).collect())
    }
}

fn other_platforms<'a>(platforms: impl Iterator<Item = &'a Platform>) -> Error {
    // Attestations pose as images for an unknown platform.
    let known = platforms.filter(|it| it.os != "unknown");
    let mut names: Vec<_> = known.map(|it| format!("{}/{}", it.os, it.architecture)).collect();
    names.dedup();
    let others = if names.is_empty() { String::new() } else { format!(", only for {}", excerpt(&names.join(", "))) };
    Error::Content(format!("it has no image for linux/{}{others}", architecture()))
}

/// Go writes an empty list or map as null.
pub(crate) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(input: D) -> Result<T, D::Error> {
    Option::deserialize(input).map(Option::unwrap_or_default)
}
