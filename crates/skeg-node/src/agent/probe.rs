//! When a probe is tried.

use std::sync::Arc;
use std::time::Duration;

use skeg_engine::node::{Outcome, Probe};
use tokio::time::{Instant, sleep_until};

use super::container::Container;

/// A failure that lasts is reported as often as by a kubelet: this many times, and from then on seldom.
const PROMPT_REPORTS: u32 = 25;
const SELDOM: Duration = Duration::from_mins(5);

impl Container {
    /// Until it first passes, a startup or readiness probe is tried again after a small part of the time that it has
    /// been failing: a quick program is seen to be ready within milliseconds, and a slow one costs few tries. Those
    /// extra tries count for nothing else.
    pub(super) async fn probe(self: Arc<Self>, probe: Probe, from: Instant) {
        let handler = &self.spec()[probe.field()];
        let seconds = |key: &str| {
            Duration::from_secs(handler[key].as_int().unwrap_or(1).clamp(1, i32::MAX.into()).unsigned_abs())
        };
        let (period, timeout) = (seconds("periodSeconds"), seconds("timeoutSeconds"));
        let (least_pause, part) = if handler["exec"].is_null() { (2, 50) } else { (20, 10) };
        let mut is_eager = probe != Probe::Liveness;
        let (mut next, mut passed_before) = (if is_eager { from } else { from.max(Instant::now() + period) }, None);
        let (mut reports, mut last_report) = (0, from);
        loop {
            sleep_until(next).await;
            let began = Instant::now();
            let failure = self.run_probe(handler, timeout).await.err();
            let passes = failure.is_none();
            is_eager &= !passes;
            next = began + period;
            if is_eager {
                next = next.min(Instant::now() + (from.elapsed() / part).max(Duration::from_millis(least_pause)));
            }
            let is_news = (!is_eager || from.elapsed() >= period) && passed_before.replace(passes) != Some(passes);
            let pause = if reports < PROMPT_REPORTS { period } else { SELDOM };
            if is_news || (passed_before == Some(false) && began.duration_since(last_report) >= pause) {
                self.report(Outcome::Probed { probe, failure: failure.map(|it| it.to_string().into()) });
                (reports, last_report) = (if is_news { 1 } else { reports + 1 }, began);
            }
            if is_news {
                // The engine counts periods from now, so the try that may change its verdict must have ended by then.
                next = next.min(began + period.saturating_sub(timeout).max(period / 2));
            }
            if passes && probe == Probe::Startup {
                return;
            }
        }
    }
}
