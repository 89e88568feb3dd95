//! The keys that one controller has to look at, now or later.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Key, Time};

const FIRST_RETRY: Duration = Duration::from_millis(5);
const LONGEST_RETRY: Duration = Duration::from_secs(1000);

/// When a key needs another look, unless a change brings it up sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    OnChange,
    At(Time),
    /// A write was refused. The same state would refuse it again, so the back-off starts once anything has changed:
    /// a cluster that is stuck has no timers, and can be seen to be stuck.
    Retry(Option<Time>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    ready: VecDeque<Key>,
    is_ready: FxHashSet<Key>,
    timers: BTreeSet<(Time, Key)>,
    timer_of: FxHashMap<Key, Time>,
    /// Keys to retry once the store is past the version at which they failed, oldest first.
    parked: VecDeque<(u64, Key)>,
    failures: FxHashMap<Key, u32>,
}

impl Next {
    /// The earlier of the two.
    pub(crate) fn or_at(self, time: impl Into<Option<Time>>) -> Self {
        let Some(time) = time.into() else { return self };
        match self {
            Self::OnChange => Self::At(time),
            Self::At(other) => Self::At(time.min(other)),
            Self::Retry(other) => Self::Retry(Some(other.map_or(time, |other| time.min(other)))),
        }
    }
}

impl Queue {
    pub(crate) fn push(&mut self, key: Key) {
        if self.is_ready.insert(key.clone()) {
            self.ready.push_back(key);
        }
    }

    pub(crate) fn pop(&mut self, now: Time) -> Option<Key> {
        while let Some((_, key)) = self.timers.first().filter(|(time, _)| *time <= now).cloned() {
            self.set_timer(&key, None);
            self.push(key);
        }
        let key = self.ready.pop_front()?;
        self.is_ready.remove(&key);
        Some(key)
    }

    /// `version` is the store's, after the look at `key`.
    pub(crate) fn finish(&mut self, key: Key, next: Next, version: u64) {
        match next {
            Next::OnChange => self.set_timer(&key, None),
            Next::At(time) => self.set_timer(&key, Some(time)),
            Next::Retry(time) => {
                self.set_timer(&key, time);
                *self.failures.entry(key.clone()).or_default() += 1;
                return self.parked.push_back((version, key));
            }
        }
        self.failures.remove(&key);
    }

    /// The look goes on when a webhook has answered, so it has neither failed nor succeeded.
    pub(crate) fn suspend(&mut self, key: &Key, next: Next) {
        let time = match next {
            Next::OnChange => None,
            Next::At(time) => Some(time),
            Next::Retry(time) => time,
        };
        self.set_timer(key, time);
    }

    /// A webhook may change its mind though nothing in the cluster changes, so this back-off starts at once.
    pub(crate) fn back_off(&mut self, key: &Key, next: Next, now: Time) {
        let failures = self.failures.entry(key.clone()).or_default();
        *failures += 1;
        let time = now + pause(*failures);
        self.suspend(key, next.or_at(time));
    }

    /// Starts the back-off of the keys that failed before `version`.
    pub(crate) fn unpark(&mut self, version: u64, now: Time) {
        while let Some((_, key)) = self.parked.pop_front_if(|(failed_at, _)| *failed_at < version) {
            if let Some(failures) = self.failures.get(&key) {
                let time = now + pause(*failures);
                self.set_timer(&key, Some(self.timer_of.get(&key).map_or(time, |other| time.min(*other))));
            }
        }
    }

    pub(crate) fn next_wake(&self) -> Option<Time> {
        self.timers.first().map(|(time, _)| *time)
    }

    fn set_timer(&mut self, key: &Key, time: Option<Time>) {
        if let Some(old) = self.timer_of.remove(key) {
            self.timers.remove(&(old, key.clone()));
        }
        if let Some(time) = time {
            self.timers.insert((time, key.clone()));
            self.timer_of.insert(key.clone(), time);
        }
    }
}

fn pause(failures: u32) -> Duration {
    FIRST_RETRY.saturating_mul(2_u32.saturating_pow(failures - 1)).min(LONGEST_RETRY)
}

impl Extend<Key> for Queue {
    fn extend<I: IntoIterator<Item = Key>>(&mut self, keys: I) {
        keys.into_iter().for_each(|key| self.push(key));
    }
}
