//! Answers that hold for a while.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use crate::lock;

const MOST_KEPT: usize = 10_000;

pub(super) struct Memo<K, V>(Mutex<HashMap<K, (V, Instant)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub(super) fn get(&self, key: &K) -> Option<V> {
        lock(&self.0).get(key).filter(|(_, until)| Instant::now() < *until).map(|(value, _)| value.clone())
    }

    pub(super) fn take(&self, key: &K) -> Option<V> {
        lock(&self.0).remove(key).filter(|(_, until)| Instant::now() < *until).map(|(value, _)| value)
    }

    pub(super) fn put(&self, key: K, value: V, holds: Duration) {
        let (mut kept, now) = (lock(&self.0), Instant::now());
        if kept.len() >= MOST_KEPT {
            kept.retain(|_, (_, until)| now < *until);
            if kept.len() > MOST_KEPT / 2 {
                kept.clear();
            }
        }
        kept.insert(key, (value, now + holds));
    }
}
