//! Commands, and what each must print.

use std::fmt::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::harness::Run;

const PATIENCE: Duration = Duration::from_mins(2);
const POLL: Duration = Duration::from_millis(250);

pub(crate) struct Step {
    pub line: usize,
    pub manner: Manner,
    pub command: String,
    pub output: Vec<String>,
    pub status: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    Once,
    UntilItMatches,
    InTheBackground,
}

/// Returns a report of the steps that went otherwise.
pub(crate) fn play(file: &str, text: &str, mut take: impl FnMut(&Step) -> Result<(), Run>) -> String {
    let mut report = String::new();
    for step in parse(text) {
        let Err(run) = take(&step) else { continue };
        let Step { line, command, status, .. } = &step;
        let expected = step.output.join("\n");
        writeln!(report, "{file}:{line}: {command}\n----- expected exit {status}\n{expected}\n----- got {run}")
            .unwrap();
        // After other words for the same outcome, the next steps still mean something.
        if run.status != step.status || step.manner == Manner::UntilItMatches {
            break;
        }
    }
    report
}

/// `timeout` is a command that ends with that program.
pub(crate) fn shell(mut timeout: Command, script: &str) -> Run {
    timeout.args(["--kill-after=5", &PATIENCE.as_secs().to_string(), "bash", "-o", "pipefail", "-c"]);
    Run::of(timeout.arg(format!("exec 2>&1; {script}")), "")
}

fn parse(text: &str) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.is_empty()) {
        let step = |manner, command: &str| Step { line, manner, command: command.into(), output: vec![], status: 0 };
        match (text.split_once(' '), steps.last_mut()) {
            (Some(("#", _)), _) => {}
            (Some(("$", command)), _) => steps.push(step(Manner::Once, command)),
            (Some(("~", command)), _) => steps.push(step(Manner::UntilItMatches, command)),
            (Some(("&", command)), _) => steps.push(step(Manner::InTheBackground, command)),
            (Some((">", more)), Some(last)) => last.command.extend([" ", more]),
            (Some(("?", status)), Some(last)) => last.status = status.parse().unwrap(),
            (_, Some(last)) if last.manner != Manner::InTheBackground => last.output.extend(lines(text)),
            _ => panic!("line {line} is the output of no command"),
        }
    }
    steps
}

impl Step {
    pub(crate) fn take(&self, shell: impl Fn(&str) -> Run) -> Result<(), Run> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let run = shell(&self.command);
            if run.status == self.status && self.accepts(&run.stdout) {
                return Ok(());
            }
            if self.manner == Manner::Once || Instant::now() > deadline {
                return Err(run);
            }
            std::thread::sleep(POLL);
        }
    }

    fn accepts(&self, output: &str) -> bool {
        let actual: Vec<_> = lines(output).collect();
        let runs: Vec<_> = self.output.split(|line| line == "...").collect();
        fits(&runs, &actual, &|expected, actual| {
            let runs: Vec<_> = expected.split("[..]").map(str::as_bytes).collect();
            fits(&runs, actual.as_bytes(), &u8::eq)
        })
    }
}

/// Every other line is left blank, so that lines keep their numbers. On a page, `…` is what `[..]` is in a scenario.
pub(crate) fn console_blocks(page: &str) -> String {
    let mut is_inside = false;
    let lines = page.lines().map(|line| {
        let is_fence = line.starts_with("```");
        is_inside = if is_fence { line == "```console" } else { is_inside };
        if is_inside && !is_fence { line.replace('…', "[..]") } else { String::new() }
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The widths of columns depend on names that differ from run to run.
fn lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty())
}

/// Whether `whole` is these runs in order, with anything between them.
fn fits<T>(runs: &[&[T]], whole: &[T], same: &impl Fn(&T, &T) -> bool) -> bool {
    let Some((start, rest)) = whole.split_at_checked(runs[0].len()) else { return false };
    runs[0].iter().zip(start).all(|(expected, actual)| same(expected, actual))
        && match &runs[1..] {
            [] => rest.is_empty(),
            later => (0..=rest.len()).any(|gap| fits(later, &rest[gap..], same)),
        }
}

#[test]
fn only_the_gaps_take_anything() {
    let step = &parse("$ command\na [..] c\n...\nz")[0];
    for output in ["a b c\nz", "  a  b b c\n\nx\nz\nz\n"] {
        assert!(step.accepts(output), "{output}");
    }
    for output in ["", "a b c", "x\na b c\nz", "a b c d\nz", "a b\nc\nz", "a b c\nz\nx"] {
        assert!(!step.accepts(output), "{output}");
    }
    assert!(!parse("$ silent")[0].accepts("noise"));
}
