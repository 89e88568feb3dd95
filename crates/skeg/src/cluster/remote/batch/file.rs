//! A batch file: releases, and what each needs.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use skeg_diagnostic::{FileId, Files, Finding, Span, closest};
use skeg_orchestrator::OnFailure;
use toml::Spanned;

use crate::cluster::arguments::{dns_label, duration};

const RULE: &str = "source/batch";
const MOST_RELEASES: usize = 500;

pub(super) struct BatchFile {
    pub on_failure: OnFailure,
    pub parallel: Option<u32>,
    /// In the file's order.
    pub releases: Vec<Listed>,
}

pub(super) struct Listed {
    pub name: String,
    /// Its paths start from the current folder.
    pub table: ReleaseTable,
    pub timeout: Option<Duration>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    #[serde(default)]
    on_failure: OnFailure,
    parallel: Option<std::num::NonZeroU32>,
    #[serde(default)]
    releases: BTreeMap<Spanned<String>, ReleaseTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub(super) struct ReleaseTable {
    pub path: Option<Spanned<PathBuf>>,
    pub namespace: Option<Spanned<String>>,
    pub env: Option<String>,
    pub vars: BTreeMap<String, toml::Value>,
    pub var_files: Vec<Spanned<PathBuf>>,
    pub values: Vec<Spanned<PathBuf>>,
    pub needs: Vec<Spanned<String>>,
    timeout: Option<Spanned<String>>,
    pub keep_failed: bool,
    pub no_wait: bool,
    pub allow_stall: bool,
    pub no_rehearsal: bool,
    pub force_conflicts: bool,
    pub adopt: bool,
    pub replace: bool,
    pub delete_data: bool,
}

struct Faults {
    file: FileId,
    findings: Vec<Finding>,
}

pub(super) fn read(path: &Path, files: &Files) -> Result<BatchFile, Vec<Finding>> {
    let file = files.read_with_line_feeds(path).map_err(|error| vec![error.into()])?;
    let Table { on_failure, parallel, releases } = toml::from_str(&file.text).map_err(|error| {
        vec![Finding::error(RULE, error.message().trim_end()).at(error.span().map(|at| Span::new(file.id, at)))]
    })?;
    if !(1..=MOST_RELEASES).contains(&releases.len()) {
        let message =
            format!("a batch has from 1 to {MOST_RELEASES} releases, and {} has {}", file.name, releases.len());
        return Err(vec![Finding::error(RULE, message).help("each is a table `[releases.NAME]` with a `path`")]);
    }
    let mut releases = Vec::from_iter(releases);
    releases.sort_by_key(|(name, _)| name.span().start);
    let mut faults = Faults { file: file.id, findings: Vec::new() };
    faults.check_needs(&releases);
    let folder = path.parent().unwrap_or(Path::new(""));
    let releases = releases.into_iter().map(|(name, table)| faults.check(name, table, folder)).collect();
    faults.findings.sort_by_key(|finding| finding.span);
    if faults.findings.is_empty() {
        Ok(BatchFile { on_failure, parallel: parallel.map(u32::from), releases })
    } else {
        Err(faults.findings)
    }
}

impl Faults {
    fn check(&mut self, name: Spanned<String>, mut table: ReleaseTable, folder: &Path) -> Listed {
        for (what, name) in [("release", &name)].into_iter().chain(table.namespace.iter().map(|it| ("namespace", it))) {
            if let Err(help) = dns_label(name.get_ref()) {
                self.add(format!("`{name}` cannot be the name of a {what}"), name.span(), help);
            }
        }
        if table.path.is_none() {
            self.add(format!("`{name}` has no `path`"), name.span(), "name its file or folder, from that of this file");
        }
        for path in table.path.iter_mut().chain(&mut table.var_files).chain(&mut table.values) {
            *path.get_mut() = Path::new(".").join(folder).join(path.get_ref()).components().collect();
            if !path.get_ref().exists() {
                let message = format!("{} does not exist", path.get_ref().display());
                self.add(message, path.span(), "paths start from the folder of this file");
            }
        }
        let timeout = table.timeout.as_ref().and_then(|text| {
            duration(text.get_ref()).map_err(|help| self.add(format!("`{text}` is no timeout"), text.span(), help)).ok()
        });
        Listed { name: name.into_inner(), table, timeout }
    }

    fn check_needs(&mut self, releases: &[(Spanned<String>, ReleaseTable)]) {
        let needs: BTreeMap<_, _> =
            releases.iter().map(|(name, it)| (name.get_ref().as_str(), &it.needs[..])).collect();
        for need in releases.iter().flat_map(|(_, table)| &table.needs) {
            if !needs.contains_key(need.get_ref().as_str()) {
                let near = closest(need.get_ref(), needs.keys().copied());
                let help = near
                    .map_or_else(|| format!("add a table `[releases.{need}]`"), |it| format!("did you mean `{it}`?"));
                self.add(format!("this batch has no release `{need}`"), need.span(), help);
            }
        }
        let mut unvisited = needs;
        for (name, _) in releases {
            self.find_cycles(&mut vec![name.get_ref()], &mut unvisited);
        }
    }

    /// `trail` is a chain of releases of which each needs the next.
    fn find_cycles<'a>(&mut self, trail: &mut Vec<&'a str>, unvisited: &mut BTreeMap<&'a str, &'a [Spanned<String>]>) {
        for need in trail.last().and_then(|last| unvisited.remove(last)).unwrap_or_default() {
            let start = trail.iter().position(|name| name == need.get_ref());
            trail.push(need.get_ref());
            match start {
                Some(start) => {
                    let message = format!("these releases wait for each other: {}", trail[start..].join(" -> "));
                    self.add(message, need.span(), "remove one of the needs");
                }
                None => self.find_cycles(trail, unvisited),
            }
            trail.pop();
        }
    }

    fn add(&mut self, message: String, at: Range<usize>, help: impl Into<String>) {
        self.findings.push(Finding::error(RULE, message).at(Span::new(self.file, at)).help(help));
    }
}
