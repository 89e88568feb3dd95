//! Commands, and what each must print.

pub(super) struct Step {
    pub line: usize,
    pub manner: Manner,
    pub command: String,
    pub output: Vec<String>,
    pub status: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Once,
    UntilItMatches,
    InTheBackground,
}

pub(super) fn parse(text: &str) -> Vec<Step> {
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
    pub(super) fn accepts(&self, output: &str) -> bool {
        let actual: Vec<_> = lines(output).collect();
        let runs: Vec<_> = self.output.split(|line| line == "...").collect();
        fits(&runs, &actual, &|expected, actual| {
            let runs: Vec<_> = expected.split("[..]").map(str::as_bytes).collect();
            fits(&runs, actual.as_bytes(), &u8::eq)
        })
    }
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
