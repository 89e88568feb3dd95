//! A workload's timeline: a bar for each pod, or stacked counts where there are many.

use skeg_rehearse::{Course, PodSpan, roughly};

use super::join;
use crate::rehearse::Rehearsal;
use crate::rehearse::timeline::{Series, Stage, Timeline, is_new};

const COLUMNS: u32 = 240;
/// More pods than this are drawn as counts.
const MOST_ROWS: usize = 24;

pub(super) fn render(course: &Course, rehearsal: &Rehearsal<'_>) -> String {
    let timeline = Timeline::new(course, COLUMNS);
    let series = timeline.series();
    let picture = if course.pods.len() <= MOST_ROWS {
        join(timeline.pods(), |pod| bar(pod, &timeline, rehearsal))
    } else {
        stack(&series)
    };
    let key = |series: &Series| format!(r#"<i class="{}"></i>{}"#, class(series.stage, series.is_new), series.label);
    let legend = join(&series, |series| format!("<span>{}</span>", key(series)));
    format!(
        r#"<div class="chart">{picture}<span></span>{}</div><p class="legend">{legend}</p>"#,
        axis(course, &timeline)
    )
}

fn bar(pod: &PodSpan, timeline: &Timeline<'_>, rehearsal: &Rehearsal<'_>) -> String {
    let runs = join(timeline.row(pod).chunk_by(PartialEq::eq), |run| {
        let (class, label) = run[0].map(|stage| (class(stage, is_new(pod)), stage.label())).unwrap_or_default();
        format!(r#"<i class="{class}" title="{label}" style="flex:{}"></i>"#, run.len())
    });
    let age = if is_new(pod) { "new" } else { "old" };
    let (name, node) = (rehearsal.html(&pod.name), rehearsal.html(&pod.node));
    format!(r#"<span title="{name} {node}">{age} {name} <small>{node}</small></span><div class="bar">{runs}</div>"#)
}

/// Each layer is drawn from the floor up, and then partly covered by the one below it.
fn stack(series: &[Series]) -> String {
    let mut heights = vec![0; COLUMNS as usize];
    let mut layers = Vec::new();
    for series in series {
        heights.iter_mut().zip(&series.counts).for_each(|(height, count)| *height += count);
        let steps = join(heights.chunk_by(PartialEq::eq), |run| format!("V-{}h{}", run[0], run.len()));
        layers.push(format!(r#"<path class="{}" d="M0 0{steps}V0z"/>"#, class(series.stage, series.is_new)));
    }
    layers.reverse();
    let (most, layers) = (heights.into_iter().max().unwrap_or(0), layers.concat());
    format!(
        r#"<div class="scale"><span>{most} pods</span><span>0</span></div><svg role="img" aria-label="Pods over time" viewBox="0 -{most} {COLUMNS} {most}" preserveAspectRatio="none">{layers}</svg>"#
    )
}

fn axis(course: &Course, timeline: &Timeline<'_>) -> String {
    let tick = |width: u32, label: &str| format!(r#"<span style="flex:{width}">{label}</span>"#);
    let (margin, span) = (timeline.margin, COLUMNS - 2 * timeline.margin);
    let ticks = if course.duration.is_zero() {
        tick(span + margin, "0")
    } else {
        tick(span, "0") + &tick(margin, &roughly(course.duration))
    };
    format!(r#"<div class="axis">{}{ticks}</div>"#, tick(margin, ""))
}

fn class(stage: Stage, is_new: bool) -> &'static str {
    match stage {
        Stage::Waiting => "waiting",
        Stage::Starting => "starting",
        Stage::Ready if is_new => "new",
        Stage::Ready => "old",
        Stage::Stopping => "stopping",
    }
}
