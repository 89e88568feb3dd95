use crate::{Entry, Time};

/// How many of some pods are ready and available.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub total: i64,
    pub ready: i64,
    pub available: i64,
    /// When the next of the ready ones turns available.
    pub changes_at: Option<Time>,
}

impl Tally {
    pub(super) fn of<'a>(pods: impl IntoIterator<Item = &'a Entry>, min_ready_seconds: i64, now: Time) -> Self {
        let mut tally = Self::default();
        for available_from in pods.into_iter().map(|pod| pod.available_from(min_ready_seconds)) {
            tally.total += 1;
            tally.ready += i64::from(available_from.is_some());
            match available_from {
                Some(time) if time <= now || min_ready_seconds == 0 => tally.available += 1,
                Some(time) => tally.changes_at = Some(tally.changes_at.map_or(time, |other| other.min(time))),
                None => {}
            }
        }
        tally
    }
}
