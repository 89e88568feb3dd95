//! A rollout sampled in columns of equal time, so that its picture has one size however many pods there are.

use std::time::Duration;

use skeg_rehearse::{Course, PodSpan};

/// One part in this many shows how things stand before the deploy, and another how they stay after it.
const MARGIN_SHARE: u32 = 12;

pub(super) struct Timeline<'a> {
    course: &'a Course,
    pub columns: u32,
    /// The columns before the deploy starts, and after the last change.
    pub margin: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Waiting,
    Starting,
    Ready,
    Stopping,
}

/// How many pods of a sort there are in each column.
pub(super) struct Series {
    pub label: &'static str,
    pub stage: Stage,
    pub is_new: bool,
    pub counts: Vec<usize>,
}

/// A pod that was ready before the deploy is drawn as old, even if its revision stays.
pub(super) fn is_new(pod: &PodSpan) -> bool {
    pod.is_new && pod.ready != Some(Duration::ZERO)
}

impl<'a> Timeline<'a> {
    pub(super) fn new(course: &'a Course, columns: u32) -> Self {
        Self { course, columns, margin: columns / MARGIN_SHARE }
    }

    /// The old pods in the order in which they stop, then the new in the order in which they come.
    pub(super) fn pods(&self) -> Vec<&'a PodSpan> {
        let mut pods: Vec<_> = self.course.pods.iter().collect();
        let turn = |pod: &PodSpan| if is_new(pod) { pod.created } else { pod.stopping.unwrap_or(Duration::MAX) };
        pods.sort_by_key(|pod| (is_new(pod), turn(pod), &pod.name));
        pods
    }

    /// A pod's stage in each column; none where it does not exist.
    pub(super) fn row(&self, pod: &PodSpan) -> Vec<Option<Stage>> {
        (0..self.columns).map(|column| self.stage(pod, column)).collect()
    }

    /// From the bottom of a stack to its top. Those that stay at zero are left out.
    pub(super) fn series(&self) -> Vec<Series> {
        let sorts = [
            ("old, ready", Stage::Ready, false),
            ("new, ready", Stage::Ready, true),
            (Stage::Starting.label(), Stage::Starting, true),
            (Stage::Stopping.label(), Stage::Stopping, false),
            (Stage::Waiting.label(), Stage::Waiting, true),
        ];
        let series = sorts.into_iter().map(|(label, stage, are_new)| {
            let pods = || self.course.pods.iter().filter(|pod| stage != Stage::Ready || is_new(pod) == are_new);
            let count = |column| pods().filter(|pod| self.stage(pod, column) == Some(stage)).count();
            Series { label, stage, is_new: are_new, counts: (0..self.columns).map(count).collect() }
        });
        series.filter(|series| series.most() > 0).collect()
    }

    fn stage(&self, pod: &PodSpan, column: u32) -> Option<Stage> {
        let steps = [
            (pod.gone, None),
            (pod.stopping, Some(Stage::Stopping)),
            (pod.ready, Some(Stage::Ready)),
            (pod.placed, Some(Stage::Starting)),
            (Some(pod.created), Some(Stage::Waiting)),
        ];
        let (steps, now) = match column.checked_sub(self.margin) {
            Some(elapsed) => (&steps[..], self.course.duration * elapsed / (self.columns - 2 * self.margin)),
            // Stopping at zero is the deploy's doing.
            None if !is_new(pod) => (&steps[2..], Duration::ZERO),
            None => return None,
        };
        steps.iter().find(|(since, _)| since.is_some_and(|since| since <= now))?.1
    }
}

impl Stage {
    pub(super) const ALL: [Self; 4] = [Self::Waiting, Self::Starting, Self::Ready, Self::Stopping];

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Waiting => "no node",
            Self::Starting => "not ready",
            Self::Ready => "ready",
            Self::Stopping => "stopping",
        }
    }
}

impl Series {
    pub(super) fn most(&self) -> usize {
        self.counts.iter().copied().max().unwrap_or(0)
    }
}
