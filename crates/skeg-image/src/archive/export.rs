//! Writes an archive that is both an OCI layout and what `docker load` reads.

use std::fs::File;
use std::io::{self, Read, Write};

use oci_client::manifest::{IMAGE_CONFIG_MEDIA_TYPE, IMAGE_LAYER_MEDIA_TYPE, OCI_IMAGE_MEDIA_TYPE};
use serde_json::json;

use super::{DOCKER_MANIFEST, FULL_NAME, INDEX, REFERENCE};
use crate::pack::header;
use crate::{Digest, Packed, Store};

impl Store {
    /// The same image always gives the same bytes.
    pub fn export(&self, Packed { record, .. }: &Packed, output: impl Write) -> io::Result<()> {
        let _lease = self.lease().map_err(io::Error::other)?;
        let config = self.read_blob(&record.id).map_err(io::Error::other)?;
        let path = |digest: &Digest| format!("blobs/sha256/{}", digest.hex());
        let describe = |kind, digest: &Digest, size| json!({"mediaType": kind, "digest": digest, "size": size});
        let layers = record.layers.iter().map(|it| describe(IMAGE_LAYER_MEDIA_TYPE, &it.blob, it.size));
        let manifest = json!({
            "schemaVersion": 2,
            "mediaType": OCI_IMAGE_MEDIA_TYPE,
            "config": describe(IMAGE_CONFIG_MEDIA_TYPE, &record.id, config.len() as u64),
            "layers": layers.collect::<Vec<_>>(),
        });
        let manifest = manifest.to_string().into_bytes();
        let digest = Digest::of(&manifest);
        let mut entry = describe(OCI_IMAGE_MEDIA_TYPE, &digest, manifest.len() as u64);
        entry["annotations"] = json!({FULL_NAME: record.name, REFERENCE: record.name});
        let layers: Vec<_> = record.layers.iter().map(|it| path(&it.blob)).collect();
        let docker = json!([{"Config": path(&record.id), "RepoTags": [record.name.familiar()], "Layers": layers}]);

        let mut archive = tar::Builder::new(io::BufWriter::new(output));
        let mut add = |path: &str, size, content: &mut dyn Read| {
            archive.append_data(&mut header(tar::EntryType::Regular, 0o644, size), path, content)
        };
        for (path, bytes) in [
            ("oci-layout", json!({"imageLayoutVersion": "1.0.0"}).to_string().into_bytes()),
            (INDEX, json!({"schemaVersion": 2, "manifests": [entry]}).to_string().into_bytes()),
            (DOCKER_MANIFEST, docker.to_string().into_bytes()),
            (&path(&digest), manifest),
            (&path(&record.id), config),
        ] {
            add(path, bytes.len() as u64, &mut &bytes[..])?;
        }
        for layer in &record.layers {
            add(&path(&layer.blob), layer.size, &mut File::open(self.blob_path(&layer.blob))?)?;
        }
        archive.into_inner()?.flush()
    }
}
