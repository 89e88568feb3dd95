use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Counts the requests that have yet to be answered. Clones share the count.
#[derive(Clone, Default)]
pub(crate) struct Traffic(Arc<AtomicUsize>);

/// A request counts for as long as this lives.
pub(super) struct Visit(Traffic);

impl Traffic {
    pub(crate) fn is_light(&self) -> bool {
        self.0.load(Ordering::Relaxed) <= 1
    }

    pub(super) fn visit(&self) -> Visit {
        self.0.fetch_add(1, Ordering::Relaxed);
        Visit(self.clone())
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, Ordering::Relaxed);
    }
}
