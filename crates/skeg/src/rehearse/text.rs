//! A rehearsal in the terminal.

use anstyle::{AnsiColor, Style};
use skeg_rehearse::{Course, Outcome, PodSpan, Workload, roughly};

use super::Rehearsal;
use super::timeline::{Series, Stage, Timeline, is_new};
use super::wording::{figures, gist, is_eventful};
use crate::cluster::output::{BAD, BUSY, GOOD, NOTABLE, QUIET, line};
use crate::report;

const COLUMNS: u32 = 48;
/// More pods than this are drawn as counts.
const MOST_ROWS: usize = 14;
const LABEL_WIDTH: usize = 14;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(super) fn render(rehearsal: &Rehearsal<'_>) -> String {
    let mut text = line(BUSY, "Rehearsing", &rehearsal.clean(&rehearsal.premise()));
    for workload in &rehearsal.report.workloads {
        text += &verdict(workload, rehearsal);
    }
    text.extend(rehearsal.refusals().iter().map(|finding| report::render(finding, Some(rehearsal.bundle))));
    text.extend(rehearsal.preempted().map(|pods| line(NOTABLE, "Preempts", &pods)));
    text.extend(rehearsal.report.notes.iter().map(|note| line(BUSY, "Note", &rehearsal.clean(note))));
    let worst = rehearsal.report.workloads.iter().map(|workload| workload.outcome).max().unwrap_or(Outcome::Completes);
    let style = if rehearsal.report.refusals.is_empty() { heading(worst).0 } else { BAD };
    text + &line(style, "Rehearsed", &rehearsal.tally())
}

impl Rehearsal<'_> {
    /// A verdict other than `completes`, as a word and the rest of a line.
    pub(crate) fn brief(&self, workload: &Workload) -> (&'static str, String) {
        let (_, word) = heading(workload.outcome);
        let cause = workload.causes.first().map(|cause| cause.message.clone());
        let condition = workload.depends_on.as_ref().map(|what| format!("it depends on {what}"));
        let why: Vec<_> = cause.into_iter().chain(condition).collect();
        (word, format!("{}: {}", self.name(&workload.id), self.clean(&why.join("; "))))
    }
}

fn heading(outcome: Outcome) -> (Style, &'static str) {
    match outcome {
        Outcome::Completes => (GOOD, "Completes"),
        Outcome::Unknown => (NOTABLE, "Unknown"),
        Outcome::MayStall => (NOTABLE, "May stall"),
        Outcome::Stalls => (BAD, "Stalls"),
    }
}

fn verdict(workload: &Workload, rehearsal: &Rehearsal<'_>) -> String {
    let (style, word) = heading(workload.outcome);
    if rehearsal.is_refused(workload) {
        return line(style, word, &format!("{} as it is refused", rehearsal.name(&workload.id)));
    }
    let mut text = line(style, word, &format!("{} {}", rehearsal.name(&workload.id), gist(workload)));
    if is_eventful(workload) {
        text.extend(figures(&workload.course).iter().map(|(label, figure)| row(label, &rehearsal.clean(figure))));
        text += &chart(&workload.course, rehearsal);
        text.push('\n');
    }
    text.extend(rehearsal.finding(workload).map(|finding| report::render(&finding, Some(rehearsal.bundle))));
    text
}

fn chart(course: &Course, rehearsal: &Rehearsal<'_>) -> String {
    let timeline = Timeline::new(course, COLUMNS);
    let (margin, span) = (timeline.margin as usize, (COLUMNS - 2 * timeline.margin) as usize);
    let end = if course.duration.is_zero() { String::new() } else { format!("╷{}", roughly(course.duration)) };
    let axis = row("", &format!("{QUIET}{}{QUIET:#}", format!("{:margin$}{:span$}{end}", "", "╷0").trim_end()));
    axis + &if course.pods.len() <= MOST_ROWS { pods(&timeline, rehearsal) } else { counts(&timeline) }
}

fn pods(timeline: &Timeline<'_>, rehearsal: &Rehearsal<'_>) -> String {
    let rows: Vec<_> = timeline.pods().into_iter().map(|pod| (pod, timeline.row(pod))).collect();
    let draw = |(pod, stages): &(&PodSpan, Vec<Option<Stage>>)| {
        let runs = stages.chunk_by(PartialEq::eq).map(|run| match run[0] {
            Some(stage) => paint(stage, is_new(pod), &glyph(stage).repeat(run.len())),
            None => " ".repeat(run.len()),
        });
        let bar = format!("{} {}", runs.collect::<String>(), rehearsal.clean(&pod.node));
        row(if is_new(pod) { "new pod" } else { "old pod" }, bar.trim_end())
    };
    let seen = Stage::ALL.into_iter().filter(|&stage| rows.iter().any(|(_, stages)| stages.contains(&Some(stage))));
    let legend: Vec<_> = seen.map(|stage| format!("{} {}", glyph(stage), stage.label())).collect();
    rows.iter().map(draw).chain([row("", &format!("{QUIET}{}{QUIET:#}", legend.join("  ")))]).collect()
}

/// All rows have one scale, and any count above zero shows.
fn counts(timeline: &Timeline<'_>) -> String {
    let series = timeline.series();
    let scale = series.iter().map(Series::most).max().unwrap_or(1);
    let rows = series.iter().map(|series| {
        let bars: String = series.counts.iter().map(|count| BARS[(count * (BARS.len() - 1)).div_ceil(scale)]).collect();
        row(series.label, &format!("{} up to {}", paint(series.stage, series.is_new, &bars), series.most()))
    });
    rows.collect()
}

fn row(label: &str, rest: &str) -> String {
    line(Style::new(), "", &format!("{QUIET}{label:LABEL_WIDTH$}{QUIET:#} {rest}"))
}

/// The shapes tell the stages apart where there is no colour.
fn glyph(stage: Stage) -> &'static str {
    match stage {
        Stage::Waiting => "·",
        Stage::Starting => "░",
        Stage::Ready => "▇",
        Stage::Stopping => "╌",
    }
}

fn paint(stage: Stage, is_new: bool, text: &str) -> String {
    let style = match stage {
        Stage::Waiting => AnsiColor::Red.on_default(),
        Stage::Starting => AnsiColor::Yellow.on_default(),
        Stage::Ready if is_new => AnsiColor::Green.on_default(),
        Stage::Ready => AnsiColor::Blue.on_default(),
        Stage::Stopping => QUIET,
    };
    format!("{style}{text}{style:#}")
}
