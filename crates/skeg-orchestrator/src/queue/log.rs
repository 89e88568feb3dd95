//! Takes an attempt's entries as they come, and stores them in chunks beside its work.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use crate::server::Shared;
use crate::{Entry, EntryKind, Id, Storage, lock};

/// Of one attempt. Past it, progress is left out, and findings still are not.
const MOST_ENTRIES: usize = 200_000;
/// In the cluster's store each chunk is a Secret. So each waits this much longer than the one before.
const PAUSE_STEP: Duration = Duration::from_millis(150);

#[derive(Clone, Default)]
pub(super) struct Log(Arc<Inbox>);

#[derive(Default)]
struct Inbox {
    /// Those that are yet to be stored, and how many have come in all.
    entries: Mutex<(Vec<Entry>, usize)>,
    news: Notify,
}

impl Log {
    pub(super) fn add(&self, entry: Entry) {
        let (pending, count) = &mut *lock(&self.0.entries);
        *count += 1;
        if *count < MOST_ENTRIES || entry.kind != EntryKind::Progress {
            pending.push(entry);
        } else if *count == MOST_ENTRIES {
            pending.push(note("this log is full, so further progress is left out"));
        }
        self.0.news.notify_one();
    }

    /// All that `work` adds is stored by the time that this returns.
    pub(super) async fn keep<T>(&self, shared: &Shared, id: &Id, work: impl Future<Output = T>) -> T {
        let done = CancellationToken::new();
        let step = if shared.settings.storage == Storage::Kubernetes { PAUSE_STEP } else { Duration::ZERO };
        let store_all = async {
            let mut pause = Duration::ZERO;
            while !done.is_cancelled() {
                pause += step;
                done.run_until_cancelled(async { tokio::join!(self.0.news.notified(), tokio::time::sleep(pause)) })
                    .await;
                self.flush(shared, id).await;
            }
            self.flush(shared, id).await;
        };
        let work = async {
            let _done = done.clone().drop_guard();
            work.await
        };
        tokio::join!(work, store_all).0
    }

    /// A deploy is not worth failing for its log.
    async fn flush(&self, shared: &Shared, id: &Id) {
        let entries = std::mem::take(&mut lock(&self.0.entries).0);
        if !entries.is_empty()
            && let Err(error) = shared.store.append(id, &entries).await
        {
            tracing::error!(task = id, %error, "a part of a task's log is lost");
            lock(&self.0.entries).0.insert(0, note("a part of this log could not be stored"));
        }
    }
}

fn note(text: &str) -> Entry {
    Entry::plain(EntryKind::Finding, format!("warning: {text}\n"))
}
