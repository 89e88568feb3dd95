//! A revision as Secrets, in format 1.
//!
//! The first Secret has the [`Revision`] as JSON in an annotation, so that a history is listed without its contents.
//! Under `ledger` it has an entry for each manifest, and under `manifests` the start of them; further Secrets have the
//! rest. Both are JSON, one value to a line, in gzip.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use skeg_model::{Object, Value, map};

use super::{Contents, Entry, Revision};
use crate::api::name;
use crate::marks::RECORD_TYPE;
use crate::packing::{self, pack};
use crate::{Error, Release};

const VERSION: u64 = 1;
pub(super) const OWNER_LABEL: &str = "skeg.dev/history-of";
const REVISION_ANNOTATION: &str = "skeg.dev/revision";
/// A Secret holds 1 MiB. The first leaves room for the ledger of this many objects, at under 30 bytes each.
pub(super) const MOST_OBJECTS: usize = 30_000;
const FIRST_PART_BYTES: usize = 128 << 10;
const PART_BYTES: usize = 1000 << 10;

/// Part 0 is the first Secret. The others have the run's token in their names, since a run that is killed can leave
/// them behind with no revision.
pub(super) fn secret_name(release: &Release, revision: &Revision, part: usize) -> String {
    let first = format!("skeg.{}.v{}", release.name, revision.number);
    if part == 0 { first } else { format!("{first}.{}.{part}", revision.token) }
}

/// The Secrets in their order. It fills in the number of `revision`'s parts.
pub(super) fn write(release: &Release, revision: &mut Revision, contents: &Contents) -> Vec<Object> {
    let packed = pack(&contents.manifests);
    let (first, rest) = packed.split_at(packed.len().min(FIRST_PART_BYTES));
    revision.parts = rest.len().div_ceil(PART_BYTES);
    let secret = |(part, bytes)| {
        let labels = map! { OWNER_LABEL => &release.name };
        let metadata = map! { "name" => secret_name(release, revision, part), "labels" => labels };
        let data = map! { "manifests" => BASE64_STANDARD.encode(bytes) };
        Object::new("v1", "Secret", map! { "metadata" => metadata, "type" => RECORD_TYPE, "data" => data })
    };
    let mut secrets: Vec<_> = [first].into_iter().chain(rest.chunks(PART_BYTES)).enumerate().map(secret).collect();
    skeg_model::patch::merge(&mut secrets[0], &progress(revision, &contents.ledger));
    secrets
}

/// The part of the first Secret that changes as the run goes on, as a merge patch.
pub(super) fn progress(revision: &Revision, ledger: &[Entry]) -> Value {
    let mut summary = serde_json::json!(revision);
    summary["format"] = VERSION.into();
    let metadata = map! { "annotations" => map! { REVISION_ANNOTATION => summary.to_string() } };
    map! { "metadata" => metadata, "data" => map! { "ledger" => BASE64_STANDARD.encode(pack(ledger)) } }.into()
}

/// None unless `secret` is the first of a revision.
pub(super) fn read_revision(secret: &Value) -> Result<Option<Revision>, Error> {
    let Some(text) = secret["metadata"]["annotations"][REVISION_ANNOTATION].as_str() else { return Ok(None) };
    let summary: serde_json::Value = serde_json::from_str(text).map_err(|error| damaged(name(secret), error))?;
    match summary["format"].as_u64() {
        Some(format) if format > VERSION => Err(Error::NewerFormat(format)),
        _ => serde_json::from_value(summary).map_err(|error| damaged(name(secret), error)),
    }
}

pub(super) fn read_contents(revision: &Revision, secrets: &[Value]) -> Result<Contents, Error> {
    let read = || -> io::Result<Contents> {
        let (manifests, ledger) = (unpack(secrets, "manifests")?, unpack(&secrets[..1], "ledger")?);
        if manifests.len() != ledger.len() || manifests.len() < revision.objects {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(Contents { manifests, own: revision.objects, ledger })
    };
    // The parser's own words may quote a secret.
    read().map_err(|error| damaged(name(&secrets[0]), error.kind()))
}

pub(super) fn damaged(secret: &str, cause: impl std::fmt::Display) -> Error {
    Error::Damaged { secret: secret.to_owned(), cause: cause.to_string() }
}

fn unpack<T: DeserializeOwned>(secrets: &[Value], key: &str) -> io::Result<Vec<T>> {
    let mut packed = Vec::new();
    for secret in secrets {
        BASE64_STANDARD.decode_vec(secret["data"][key].text(), &mut packed).map_err(|_| io::ErrorKind::InvalidData)?;
    }
    packing::unpack(&packed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::Standing;

    #[test]
    fn the_largest_ledger_fits_the_first_secret() {
        let mut rng = fastrand::Rng::with_seed(0);
        let entry = |_| {
            // As Kubernetes makes them: UUIDs of version 4.
            let [one, two, three, four, five] = [32, 16, 12, 14, 48].map(|bits| rng.u64(..1 << bits));
            let uid = format!("{one:08x}-{two:04x}-4{three:03x}-{:04x}-{five:012x}", four | 0x8000);
            let standing = rng.choice([Standing::Unknown, Standing::Applied, Standing::Ready, Standing::Gone]).unwrap();
            Entry { uid: Some(uid.into()), standing }
        };
        let bytes = pack(&(0..MOST_OBJECTS).map(entry).collect::<Vec<_>>()).len();
        assert!(bytes + FIRST_PART_BYTES <= 1 << 20, "{bytes}");
    }
}
