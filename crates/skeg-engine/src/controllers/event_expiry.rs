//! An event goes an hour after it last happened.

use super::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind, Time};

const LIFE_SECONDS: i64 = 3600;

#[derive(Clone, Debug, Default)]
pub(crate) struct EventExpiry;

impl Controller for EventExpiry {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let key = &change.entry().key;
        if key.kind == Kind::EVENT && cluster.is_served() {
            queue.push(key.clone());
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(event) = cluster.store().get(key).filter(|it| !it.is_terminating) else { return Next::OnChange };
        let repeats = [&event["lastTimestamp"], &event["series"]["lastObservedTime"]].into_iter().filter_map(Time::of);
        let end = repeats.fold(event.created, Time::max).plus_seconds(LIFE_SECONDS);
        if cluster.now() < end {
            return Next::At(end);
        }
        cluster.discard(key);
        Next::OnChange
    }
}
