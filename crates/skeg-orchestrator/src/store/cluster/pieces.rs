//! Records and chunks of logs as Secrets.
//!
//! Each Secret has a [`Piece`] as JSON in an annotation, so that the queue is watched without its orders. Under `bytes`
//! it has the packed order or entries. What does not fit goes into further Secrets, which are written first.

use std::ops::Range;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::future::try_join_all;
use futures::stream::{self, StreamExt, TryStreamExt};
use serde::{Deserialize, Serialize};
use skeg_deploy::{Secrets, Updates};
use skeg_model::{Object, Value, map};

use crate::record::{FORMAT, Record, is_id};
use crate::{Error, Id, secrecy};

const TYPE: &str = "skeg.dev/task";
const LABEL: &str = "skeg.dev/queue";
const PIECE_ANNOTATION: &str = "skeg.dev/piece";
/// The names of the further Secrets, with spaces between them.
const PARTS_ANNOTATION: &str = "skeg.dev/parts";
/// A Secret holds 1 MiB, and etcd must have room for its annotations too.
const PART_BYTES: usize = 900 << 10;
const DELETED_AT_ONCE: usize = 4;

#[derive(Clone)]
pub(super) struct Pieces(Secrets);

#[derive(Serialize, Deserialize)]
pub(super) struct Piece {
    format: u64,
    /// Of the task or batch that it belongs to.
    pub id: Id,
    pub content: Content,
    /// Of the Secret, once a record's turn is written down.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    uid: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Content {
    Record(Box<Record>),
    /// The positions of its entries.
    Log(Range<u64>),
    Part {
        of: String,
    },
}

pub(super) fn record_name(id: &str) -> String {
    format!("skeg-task.{id}")
}

pub(super) fn id_of_record(secret: &Value) -> Option<Id> {
    secret["metadata"]["name"].text().strip_prefix(&record_name("")).filter(|rest| is_id(rest)).map(str::to_owned)
}

pub(super) fn log_name(id: &str, first: u64) -> String {
    format!("skeg-task.{id}.log-{first}")
}

/// Kubernetes orders the versions of one resource as numbers.
pub(super) fn version(secret: &Value) -> u64 {
    secret["metadata"]["resourceVersion"].text().parse().unwrap_or_default()
}

impl Piece {
    pub(super) fn of(secret: &Value) -> Result<Self, Error> {
        let damaged = |cause| Error::damaged(format!("the Secret {}", secret["metadata"]["name"].text()), cause);
        let text = secret["metadata"]["annotations"][PIECE_ANNOTATION].text();
        let json: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        if let Some(format) = json["format"].as_u64().filter(|&format| format > FORMAT) {
            return Err(Error::NewerFormat(format));
        }
        let mut piece: Self = serde_json::from_value(json).map_err(damaged)?;
        if let Content::Record(record) = &mut piece.content {
            (record.version, record.uid) = (version(secret), secret["metadata"]["uid"].text().to_owned());
            // Its turn is the version at which it was created, which its first change writes down. Versions from before a
            // backup was restored mean nothing here: all such records come first, by their age.
            record.turn = match &piece.uid {
                None => record.version,
                Some(uid) if *uid == record.uid => record.turn,
                Some(_) => 0,
            };
        }
        Ok(piece)
    }

    fn text(id: &Id, content: Content, uid: Option<String>) -> String {
        serde_json::json!(Self { format: FORMAT, id: id.clone(), content, uid }).to_string()
    }
}

impl Pieces {
    pub(super) fn new(secrets: Secrets) -> Self {
        Self(secrets.labelled(LABEL))
    }

    pub(super) fn watch(&self, span: Duration) -> Updates {
        self.0.watch_metadata(span)
    }

    pub(super) async fn list(&self) -> Result<Vec<Value>, Error> {
        self.0.list_metadata().await.map_err(Error::api("list the queue's Secrets"))
    }

    pub(super) async fn get(&self, name: &str) -> Result<Option<Value>, Error> {
        self.0.get(name).await.map_err(Error::api("read a Secret of the queue"))
    }

    /// Returns the Secret of that name, whoever made it.
    pub(super) async fn create(&self, name: &str, id: &Id, content: Content, bytes: &[u8]) -> Result<Value, Error> {
        let create = async |name: &str, content, bytes: &[u8], parts: &str| {
            let annotations = map! { PIECE_ANNOTATION => Piece::text(id, content, None), PARTS_ANNOTATION => parts };
            let metadata = map! { "name" => name, "labels" => map! { LABEL => "" }, "annotations" => annotations };
            let data = map! { "bytes" => BASE64_STANDARD.encode(bytes) };
            let secret = Object::new("v1", "Secret", map! { "metadata" => metadata, "type" => TYPE, "data" => data });
            self.0.get_or_create(&secret).await.map_err(Error::api("write a Secret of the queue"))
        };
        let (first, rest) = bytes.split_at(bytes.len().min(PART_BYTES));
        // Two replicas may be writing the same name at once.
        let nonce = secrecy::random();
        let names: Vec<_> = (0..rest.len().div_ceil(PART_BYTES)).map(|it| format!("{name}.{nonce:.8}-{it}")).collect();
        for (part, bytes) in names.iter().zip(rest.chunks(PART_BYTES)) {
            create(part, Content::Part { of: name.to_owned() }, bytes, "").await?;
        }
        create(name, content, first, &names.join(" ")).await
    }

    pub(super) async fn read(&self, name: &str) -> Result<Vec<u8>, Error> {
        let damaged = |name: &str, cause| Error::damaged(format!("the Secret {name}"), cause);
        let get = async |name: &str| self.get(name).await?.ok_or_else(|| damaged(name, "it is missing"));
        let (first, mut bytes) = (get(name).await?, Vec::new());
        let rest = try_join_all(parts(&first).iter().map(|name| get(name))).await?;
        for secret in std::iter::once(first).chain(rest) {
            BASE64_STANDARD
                .decode_vec(secret["data"]["bytes"].text(), &mut bytes)
                .map_err(|_| damaged(name, "not base64"))?;
        }
        Ok(bytes)
    }

    /// Fails with a conflict unless its Secret is still at the record's version.
    pub(super) async fn replace(&self, record: Record) -> Result<Value, Error> {
        let (id, is_finished, version) = (record.id().clone(), record.is_finished(), record.version.to_string());
        let uid = Some(record.uid.clone());
        let annotations = map! { PIECE_ANNOTATION => Piece::text(&id, Content::Record(Box::new(record)), uid) };
        let mut patch = map! { "metadata" => map! { "resourceVersion" => version, "annotations" => annotations } };
        if is_finished {
            *patch.entry("data") = Value::Null;
        }
        let secret = self.0.merge(&record_name(&id), &patch.into()).await.map_err(Error::api("change a task"))?;
        if is_finished && let Err(error) = self.delete(&parts(&secret)).await {
            tracing::warn!(task = id, %error, "the rest of an order is left for the next sweep");
        }
        Ok(secret)
    }

    pub(super) async fn delete(&self, names: &[String]) -> Result<(), Error> {
        let deletions: Vec<_> = names.iter().map(|name| self.0.delete(name)).collect();
        let deleted = stream::iter(deletions).buffer_unordered(DELETED_AT_ONCE).try_collect().await;
        deleted.map_err(Error::api("delete a Secret of the queue"))
    }
}

fn parts(secret: &Value) -> Vec<String> {
    secret["metadata"]["annotations"][PARTS_ANNOTATION].text().split_whitespace().map(str::to_owned).collect()
}
