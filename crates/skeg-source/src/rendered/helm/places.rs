//! From what Helm prints back to the templates.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use regex::Regex;
use skeg_diagnostic::{File, Files, Finding, Span};

use super::RULE;
use crate::rendered::originals::Originals;
use crate::yaml::Placer;

/// A template as Helm names it, and perhaps a line.
static TEMPLATE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"([^\s("]+/templates/[^\s:")]+)(?::(\d+))?"#));
static LOOKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\{\{-?\s*(?:[^}/][^}]*?[\s(=])?(lookup)\s+["$.(]"#));

pub(super) struct Templates {
    chart: PathBuf,
    originals: Arc<Originals>,
}

/// A rendered line, and the line of the template that made it.
struct Pair {
    rendered: Range<usize>,
    written: Range<usize>,
    /// How many bytes come before the first action.
    literal: usize,
}

impl Templates {
    pub(super) fn new(chart: &Path, files: &Arc<Files>) -> Self {
        Self { chart: chart.to_owned(), originals: Arc::new(Originals::new(files)) }
    }

    /// Places the ranges of one `document` of `text`, which came from the template `source`.
    pub(super) fn placer(&self, source: &str, text: &Arc<str>, document: Range<usize>) -> Placer {
        let (path, originals, text) = (self.path_of(source), Arc::clone(&self.originals), Arc::clone(text));
        let known = OnceLock::new();
        Arc::new(move |range| {
            let (original, pairs) = known.get_or_init(|| {
                let original = originals.open(&path);
                let pairs = original.file.as_ref().map(|file| pair_lines(&text, document.clone(), file));
                (original, pairs.unwrap_or_default())
            });
            let pair = pairs.get(pairs.partition_point(|pair| pair.rendered.end < range.start));
            match pair.filter(|pair| pair.rendered.start <= range.start).zip(original.file.as_ref()) {
                Some((Pair { rendered, written, literal }, file)) => {
                    let (start, end) = (range.start - rendered.start, range.end - rendered.start);
                    let end = if end <= *literal { end } else { written.len() };
                    Span::new(file.id, written.start + start.min(*literal)..written.start + end)
                }
                None => original.whole,
            }
        })
    }

    /// Helm names the outermost template first, and the one at fault last.
    pub(super) fn failure(&self, messages: &str) -> Finding {
        let said = messages.find("Error: ").map_or(messages, |at| &messages[at + "Error: ".len()..]);
        let said = said.split("\n\nUse --debug").next().unwrap_or(said);
        let mut finding =
            Finding::error(RULE, format!("Helm cannot render {}", self.chart.display())).note(said.trim());
        finding.span =
            TEMPLATE.captures_iter(said).filter(|it| it.get(2).is_some()).last().or(TEMPLATE.captures(said)).map(
                |found| {
                    let line = found.get(2).and_then(|line| line.as_str().parse().ok());
                    self.originals.open(&self.path_of(&found[1])).line(line)
                },
            );
        if said.contains("missing in charts/") {
            finding =
                finding.help(format!("skeg fetches nothing: run `helm dependency build {}`", self.chart.display()));
        } else if said.starts_with("YAML parse error") {
            finding = finding.help("that line is of the rendered text, which `helm template --debug` prints");
        }
        finding
    }

    /// A warning at the first use of `lookup` in the chart's own folder, if there is one.
    pub(super) fn lookups(&self) -> Option<Finding> {
        let entries = walkdir::WalkDir::new(&self.chart).sort_by_file_name().into_iter().filter_map(Result::ok);
        let is_template =
            |path: &Path| path.strip_prefix(&self.chart).is_ok_and(|it| it.iter().any(|it| it == "templates"));
        let mut uses = entries.filter(|it| it.file_type().is_file() && is_template(it.path())).filter_map(|entry| {
            let file = Files::default().read(entry.path()).ok()?;
            let line = file.line_number(LOOKUP.captures(&file.text)?.get(1)?.start());
            Some(self.originals.open(entry.path()).line(Some(line)))
        });
        let finding =
            Finding::warning("helm/lookup", "`lookup` finds nothing, since the chart is rendered without the cluster");
        Some(finding.at(uses.next()?).help("if it is to find a value that is in use, give that in the chart's values"))
    }

    /// Helm's name for a file starts with that of the chart, which need not be that of its folder.
    fn path_of(&self, source: &str) -> PathBuf {
        source.split_once('/').map_or_else(|| self.chart.clone(), |(_, inner)| self.chart.join(inner))
    }
}

/// A line is paired only where there is no doubt: it fits one line of the template, which fits no other line of the
/// document. To fit is to be the same, indentation and key included, up to the template's first action.
fn pair_lines(text: &str, document: Range<usize>, template: &File) -> Vec<Pair> {
    let mut by_key: BTreeMap<&str, [Vec<Range<usize>>; 2]> = BTreeMap::new();
    for (side, (text, part)) in [(text, document), (&template.text, 0..template.text.len())].into_iter().enumerate() {
        let mut start = part.start;
        for line in text[part].split_inclusive('\n') {
            let key = line.split_once(':').map_or(line.trim_end(), |(key, _)| key);
            by_key.entry(key).or_default()[side].push(start..start + line.trim_end().len());
            start += line.len();
        }
    }
    let literal = |written: &Range<usize>| template.text[written.clone()].find("{{");
    let fits = |rendered: &Range<usize>, written: &Range<usize>| {
        let (made, source) = (&text[rendered.clone()], &template.text[written.clone()]);
        literal(written).map_or(made == source, |length| made.starts_with(&source[..length]))
    };
    let mut pairs = Vec::new();
    // Among very many lines with one key there is seldom a sure pair, and looking takes their product.
    for [made, sources] in by_key.values().filter(|[made, sources]| made.len().min(sources.len()) <= 100) {
        for written in sources {
            if let Some(rendered) = only(made.iter().filter(|it| fits(it, written)))
                && only(sources.iter().filter(|it| fits(rendered, it))).is_some()
            {
                let literal = literal(written).unwrap_or(written.len());
                pairs.push(Pair { rendered: rendered.clone(), written: written.clone(), literal });
            }
        }
    }
    pairs.sort_by_key(|pair| pair.rendered.start);
    pairs
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a valid constant")
}
