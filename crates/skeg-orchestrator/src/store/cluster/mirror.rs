//! Keeps the index like the Secrets, and knows whether it can.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use serde::de::IgnoredAny;
use skeg_deploy::{Api, Update, Updates};
use skeg_model::Value;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::pieces::{Content, Piece, Pieces, id_of_record, version};
use crate::Error;
use crate::record::Record;
use crate::store::Index;
use crate::store::tables::Tables;

const WATCH_SPAN: Duration = Duration::from_secs(20);
/// A watch that is cut off is as silent as one that has no news, so the API is also asked outright.
const PING_INTERVAL: Duration = Duration::from_secs(2);
const PING_TIMEOUT: Duration = Duration::from_secs(5);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);

pub(super) struct Mirror {
    progress: watch::Receiver<Progress>,
    _work: JoinSet<()>,
}

struct Progress {
    /// The index has every change up to this one.
    version: u64,
    is_in_touch: bool,
}

impl Mirror {
    /// Returns once the index has all that there is.
    pub(super) async fn start(api: &Api, pieces: &Pieces, index: &Arc<Index>) -> Result<Self, Error> {
        let (sender, progress) = watch::channel(Progress { version: 0, is_in_touch: true });
        let mut updates = pieces.watch(WATCH_SPAN);
        if let Some(first) = updates.next().await {
            apply(first.map_err(Error::api("list the queue's Secrets"))?, index, &sender).await?;
        }
        let (mut work, api, pieces, index) = (JoinSet::new(), api.apart(), pieces.clone(), Arc::clone(index));
        work.spawn(async move {
            loop {
                let cause = tokio::select! {
                    cause = silence(&api) => cause,
                    followed = follow(updates, &index, &sender) => match followed {
                        Ok(cause) => cause,
                        Err(error) => return index.fail(error),
                    },
                };
                tracing::warn!(cause, "cannot watch the queue's Secrets");
                sender.send_modify(|progress| progress.is_in_touch = false);
                sleep(PAUSE_AFTER_ERROR).await;
                updates = pieces.watch(WATCH_SPAN);
            }
        });
        Ok(Self { progress, _work: work })
    }

    pub(super) async fn reach(&self, version: u64) {
        _ = self.progress.clone().wait_for(|progress| progress.version >= version).await;
    }

    /// Returns once the index has moved on from this state of a record.
    pub(super) async fn outdate(&self, index: &Index, record: &Record) {
        let mut progress = self.progress.clone();
        while index.backlog().get(record.id()).is_some_and(|now| now.version == record.version) {
            _ = progress.changed().await;
        }
    }

    pub(super) fn is_in_touch(&self) -> bool {
        self.progress.borrow().is_in_touch
    }

    pub(super) async fn out_of_touch(&self) {
        _ = self.progress.clone().wait_for(|progress| !progress.is_in_touch).await;
    }
}

/// Ends when the API stops answering.
async fn silence(api: &Api) -> String {
    loop {
        sleep(PING_INTERVAL).await;
        match timeout(PING_TIMEOUT, api.document::<IgnoredAny>("/version")).await {
            Ok(Err(error)) if error.is_fatal() => return error.to_string(),
            Err(_) => return "the Kubernetes API does not answer".to_owned(),
            Ok(_) => {}
        }
    }
}

/// Says why the watch ended. An error is the index's.
async fn follow(mut updates: Updates, index: &Index, progress: &watch::Sender<Progress>) -> Result<String, Error> {
    while let Some(update) = updates.next().await {
        match update {
            Ok(update) => apply(update, index, progress).await?,
            Err(error) => return Ok(error.to_string()),
        }
    }
    Ok(String::new())
}

async fn apply(update: Update, index: &Index, progress: &watch::Sender<Progress>) -> Result<(), Error> {
    let reached = match update {
        Update::Listed(secrets, listed) => {
            let pieces = secrets.iter().filter_map(|it| read(it).transpose()).collect::<Result<Vec<_>, _>>()?;
            index.write(move |tables| replace_all(tables, pieces)).await?;
            listed.parse().unwrap_or_default()
        }
        Update::Changed(secret) => {
            match read(&secret)? {
                Some(piece) => index.write(move |tables| put(tables, piece)).await?,
                None => forget(&secret, index).await?,
            }
            version(&secret)
        }
        Update::Deleted(secret) => forget(&secret, index).await.map(|()| version(&secret))?,
    };
    progress.send_modify(|progress| (progress.version, progress.is_in_touch) = (reached, true));
    Ok(())
}

async fn forget(secret: &Value, index: &Index) -> Result<(), Error> {
    let Some(id) = id_of_record(secret) else { return Ok(()) };
    index.write(move |tables| tables.remove(&id)).await
}

/// One damaged Secret need not stop the queue. One from a newer skeg must: it may be next in some lane.
fn read(secret: &Value) -> Result<Option<Piece>, Error> {
    match Piece::of(secret) {
        Err(error @ Error::Damaged { .. }) => {
            tracing::error!(%error, "a Secret of the queue is passed over");
            Ok(None)
        }
        read => read.map(Some),
    }
}

fn replace_all(tables: &mut Tables<'_>, pieces: Vec<Piece>) -> Result<(), redb::Error> {
    let records = pieces.iter().filter(|piece| matches!(piece.content, Content::Record(_)));
    let present: HashSet<_> = records.map(|piece| &piece.id).collect();
    tables.ids()?.iter().filter(|id| !present.contains(id)).try_for_each(|id| tables.remove(id))?;
    pieces.into_iter().try_for_each(|piece| put(tables, piece))
}

fn put(tables: &mut Tables<'_>, Piece { id, content, .. }: Piece) -> Result<(), redb::Error> {
    match content {
        Content::Record(record) => tables.put(*record).map(drop),
        Content::Log(span) => tables.put_chunk(&id, span, &[]),
        Content::Part { .. } => Ok(()),
    }
}
