//! Every rule that skeg can name in a finding.

mod cluster;
mod objects;
mod sources;

use skeg_diagnostic::{Finding, closest};

pub const SECTIONS: &[Section] = &[objects::REFUSED, objects::UNWORKABLE, sources::SOURCES, cluster::CLUSTER];

#[derive(Debug)]
pub struct Section {
    pub title: &'static str,
    /// Its rules can be allowed and denied.
    pub is_adjustable: bool,
    pub rules: &'static [Rule],
}

#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    /// What it finds, in a few words.
    pub summary: &'static str,
    /// Why that matters, when the rule is quiet, and what to do.
    pub detail: &'static str,
}

/// The rule of that name, or an error that suggests one.
pub fn find(name: &str) -> Result<(&'static Section, &'static Rule), Finding> {
    let all = || SECTIONS.iter().flat_map(|section| section.rules.iter().map(move |rule| (section, rule)));
    all().find(|(_, rule)| rule.name == name).ok_or_else(|| {
        let names = || all().map(|(_, rule)| rule.name);
        let near = closest(name, names()).or_else(|| names().find(|known| known.split('/').any(|part| part == name)));
        let help =
            near.map_or_else(|| "`skeg explain` lists them".to_owned(), |near| format!("did you mean `{near}`?"));
        Finding::error("source/rule-name", format!("there is no rule `{name}`")).help(help)
    })
}

const fn rule(name: &'static str, summary: &'static str, detail: &'static str) -> Rule {
    Rule { name, summary, detail }
}
