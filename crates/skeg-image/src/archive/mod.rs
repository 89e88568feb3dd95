//! Archives of images, as `docker save` writes them or in the OCI layout.

mod export;
mod files;

use std::io::Read;

use serde::Deserialize;

use self::files::Files;
pub(crate) use self::files::from_root;
use crate::oci::{self, Config, Contents, Descriptor, MOST_NESTING, Manifest};
use crate::{Digest, Error, Name, Origin, Record, Store};

const INDEX: &str = "index.json";
const DOCKER_MANIFEST: &str = "manifest.json";
const FULL_NAME: &str = "io.containerd.image.name";
/// Some tools put a whole name here, and some only a tag.
const REFERENCE: &str = "org.opencontainers.image.ref.name";

/// An image in an archive, under one name.
struct Found {
    name: Option<Name>,
    config: Digest,
    layers: Vec<Digest>,
    digests: Vec<Digest>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct DockerImage {
    config: String,
    #[serde(default, deserialize_with = "oci::or_default")]
    repo_tags: Vec<String>,
    #[serde(default, deserialize_with = "oci::or_default")]
    layers: Vec<String>,
}

impl Store {
    /// Stores every image of an archive, or none if one is at fault. With `tag` it must have one, which gets that name.
    pub fn import(&self, archive: impl Read, tag: Option<&Name>) -> Result<Vec<Record>, Error> {
        self.import_as(archive, tag, Origin::Imported, None)
    }

    pub(crate) fn import_as(
        &self,
        archive: impl Read,
        tag: Option<&Name>,
        origin: Origin,
        source: Option<&str>,
    ) -> Result<Vec<Record>, Error> {
        self.change(|lease| {
            let mut files = Files::receive(lease, archive).map_err(|error| Error::Content(error.to_string()))?;
            let mut records = Vec::new();
            for Found { name, config, layers, digests } in named(images(&files)?, tag)? {
                let name = name.ok_or_else(|| content("an image in it has no name: give it one with --tag"))?;
                let sized = layers.into_iter().map(|blob| files.get(&blob).map(|file| (blob, file.size)));
                let layers = files.parse::<Config>(&config, "config")?.layers(sized.collect::<Result<_, _>>()?)?;
                records.push(Record { name, origin, id: config, layers, digests, source: source.map(str::to_owned) });
            }
            let mut layers: Vec<_> = records.iter().flat_map(|record| &record.layers).collect();
            layers.sort_by_key(|layer| (&layer.blob, &layer.diff_id));
            layers.dedup();
            layers.iter().try_for_each(|layer| layer.verify(&files.get(&layer.blob)?.path))?;
            let blobs = layers.iter().map(|layer| &layer.blob).chain(records.iter().map(|record| &record.id));
            blobs.filter_map(|digest| files.take(digest)).try_for_each(|file| lease.keep(file))?;
            records.into_iter().map(|record| lease.commit(record)).collect()
        })
    }
}

fn images(files: &Files) -> Result<Vec<Found>, Error> {
    let index = files.at(INDEX).map(|digest| files.parse::<Manifest>(digest, INDEX)).transpose()?;
    let entries = index.map(Manifest::entries).unwrap_or_default();
    if !entries.is_empty() {
        return oci_images(files, &entries);
    }
    let neither = || content("it has neither index.json nor manifest.json: make it with `docker save`, not `export`");
    let path = |path: &String| files.at(path).cloned().ok_or_else(|| content(&format!("it lacks the file {path:?}")));
    let mut found = Vec::new();
    for image in files.parse::<Vec<DockerImage>>(files.at(DOCKER_MANIFEST).ok_or_else(neither)?, DOCKER_MANIFEST)? {
        let (config, layers) = (path(&image.config)?, image.layers.iter().map(path).collect::<Result<Vec<_>, _>>()?);
        let names = image.repo_tags.iter().map(|tag| Name::tag(tag).map(Some));
        for name in names.chain(image.repo_tags.is_empty().then_some(Ok(None))) {
            found.push(Found { name: name?, config: config.clone(), layers: layers.clone(), digests: Vec::new() });
        }
    }
    Ok(found)
}

fn oci_images(files: &Files, entries: &[Descriptor]) -> Result<Vec<Found>, Error> {
    // Entries of one name are that image for several platforms.
    let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        let reference = entry.annotations.get(REFERENCE);
        let name = entry.annotations.get(FULL_NAME).or(reference.filter(|it| it.contains(['/', ':'])));
        let is_alone = name.or(reference).is_none() && entry.platform.is_none();
        groups.entry((name, reference, is_alone.then_some(&entry.digest))).or_default().push(entry.clone());
    }
    // Beside named images, what has no name at all is a signature or an attestation.
    let has_names = groups.keys().any(|key| key.0.is_some());
    groups.retain(|key, _| !has_names || key.0.or(key.1).is_some());
    groups
        .into_iter()
        .map(|((name, ..), entries)| descend(files, name.map(|it| it.parse()).transpose()?, entries))
        .collect()
}

fn descend(files: &Files, name: Option<Name>, mut entries: Vec<Descriptor>) -> Result<Found, Error> {
    let mut digests = Vec::new();
    for _ in 0..MOST_NESTING {
        // An index lists every platform, and an archive often holds only one.
        let digest = oci::choose(entries.iter().filter(|entry| files.get(&entry.digest).is_ok()))?.digest.clone();
        let manifest: Manifest = files.parse(&digest, "manifest")?;
        digests.push(digest);
        let (config, layers) = match manifest.contents()? {
            Contents::Image { config, layers } => (config, layers),
            Contents::Index(inner) => {
                entries = inner;
                continue;
            }
        };
        if name.as_ref().and_then(Name::pin).is_some_and(|pin| !digests.contains(pin)) {
            return Err(content("an image in it is named with a digest that is not its own"));
        }
        let layers = layers.into_iter().map(|layer| layer.digest).collect();
        return Ok(Found { name, config: config.digest, layers, digests });
    }
    Err(content("its indexes are nested too deeply"))
}

fn named(mut images: Vec<Found>, tag: Option<&Name>) -> Result<Vec<Found>, Error> {
    let first = images.first().ok_or_else(|| content("it has no image"))?;
    if tag.is_some() {
        if images.iter().any(|image| image.config != first.config) {
            return Err(content("it has several images, and --tag can name only one"));
        }
        images.truncate(1);
        images[0].name = tag.cloned();
    }
    Ok(images)
}

fn content(reason: &str) -> Error {
    Error::Content(reason.to_owned())
}
