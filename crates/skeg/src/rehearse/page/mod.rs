//! `--report`: one page that needs no script and no network. Its pictures are bounded, whatever the cluster's size.

mod chart;
mod nodes;

use std::cmp::Reverse;

use skeg_diagnostic::{Finding, count};
use skeg_rehearse::Workload;

use super::Rehearsal;
use super::wording::{figures, gist, is_eventful};

const STYLE: &str = include_str!("style.css");
/// Workloads past this many, the worst first, get no timeline.
const MOST_CHARTS: usize = 30;

pub(crate) fn render(rehearsal: &Rehearsal<'_>) -> String {
    let report = rehearsal.report;
    let mut workloads: Vec<_> = report.workloads.iter().filter(|it| !rehearsal.is_refused(it)).collect();
    workloads.sort_by_key(|workload| (Reverse(workload.outcome), !is_eventful(workload)));
    let mut body: String = rehearsal.refusals().iter().map(|refusal| finding(refusal, rehearsal)).collect();
    if !body.is_empty() {
        body = format!(r#"<section class="stalls"><h2><b>refused</b> by the cluster</h2>{body}</section>"#);
    }
    body.extend(workloads.iter().enumerate().map(|(rank, it)| verdict(it, rank < MOST_CHARTS, rehearsal)));
    body += &nodes::render(rehearsal);
    let notes = rehearsal.preempted().map(|pods| format!("the deploy preempts {pods}")).into_iter();
    let notes = join(notes.chain(report.notes.iter().cloned()), |note| format!("<li>{}</li>", rehearsal.html(&note)));
    if !notes.is_empty() {
        body.extend(["<section><h2>Notes</h2><ul>", &notes, "</ul></section>\n"]);
    }
    let (tally, premise) = (rehearsal.tally(), rehearsal.html(&rehearsal.premise()));
    let trials = count(report.trials, "trial");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Rehearsal of {tally}</title>
<style>
{STYLE}</style>
</head>
<body>
<header><h1>{tally}</h1><p>Rehearsed {premise}.</p></header>
<main>
{body}</main>
<footer>From {trials} by skeg. Times are estimates. A rehearsal can promise ready pods, not that no request is dropped.</footer>
</body>
</html>
"#
    )
}

impl Rehearsal<'_> {
    /// Any text, fit for an element or a quoted attribute.
    fn html(&self, text: &str) -> String {
        escape(&self.clean(text))
    }
}

fn verdict(workload: &Workload, has_chart: bool, rehearsal: &Rehearsal<'_>) -> String {
    let (outcome, name) = (workload.outcome.as_str(), escape(&rehearsal.name(&workload.id)));
    let mut html =
        format!(r#"<section class="{outcome}"><h2><b>{outcome}</b> {name} <small>{}</small></h2>"#, gist(workload));
    html.extend(rehearsal.finding(workload).map(|it| finding(&it, rehearsal)));
    if is_eventful(workload) {
        let term = |(label, figure): (&str, String)| {
            format!("<div><dt>{label}</dt><dd>{}</dd></div>", rehearsal.html(&figure))
        };
        html.extend(["<dl>", &join(figures(&workload.course), term), "</dl>"]);
        html.extend(has_chart.then(|| chart::render(&workload.course, rehearsal)));
    }
    html + "</section>\n"
}

fn finding(finding: &Finding, rehearsal: &Rehearsal<'_>) -> String {
    // What skeg quotes in backticks is code. Escaping leaves backticks alone, so the pieces stay text.
    let prose = |text: &str| {
        let piece =
            |(at, piece): (usize, &str)| if at % 2 == 1 { format!("<code>{piece}</code>") } else { piece.to_owned() };
        join(rehearsal.html(text).split('`').enumerate(), piece)
    };
    let place = finding.span.map(|span| {
        let file = rehearsal.bundle.files.get(span.file);
        if file.is_mention { file.name.clone() } else { format!("{}:{}", file.name, file.line_number(span.start())) }
    });
    let place: Vec<_> = [place, finding.object.clone(), finding.field.clone()].into_iter().flatten().collect();
    format!(
        r#"<div class="finding"><p>{}</p><p class="place">{}</p>{}{}</div>"#,
        prose(&finding.message),
        rehearsal.html(&place.join(" · ")),
        join(&finding.notes, |note| format!(r#"<p class="note">{}</p>"#, prose(note))),
        join(&finding.help, |help| format!(r#"<p class="help">{}</p>"#, prose(help))),
    )
}

fn join<T>(items: impl IntoIterator<Item = T>, html: impl FnMut(T) -> String) -> String {
    items.into_iter().map(html).collect()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
