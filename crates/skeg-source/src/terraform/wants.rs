//! One finding for each value that is unknown, however many resources need it.

use std::collections::{BTreeMap, BTreeSet};

use skeg_diagnostic::{Finding, Span, abridge};

const LISTED: usize = 5;

#[derive(Default)]
pub(super) struct Wants {
    all: Vec<Want>,
    by_message: BTreeMap<String, usize>,
    by_place: BTreeMap<Span, usize>,
}

struct Want {
    finding: Finding,
    users: BTreeSet<String>,
    /// Many instances may each read a value of their own, all in one place.
    alike: Vec<String>,
}

impl Wants {
    pub(super) fn add(&mut self, finding: Finding, user: String) {
        let position = self.by_message.get(&finding.message).copied().unwrap_or_else(|| self.insert(finding));
        self.all[position].users.insert(user);
    }

    pub(super) fn findings(self) -> impl Iterator<Item = Finding> {
        let list = |names: &mut dyn Iterator<Item = &String>| abridge(names, LISTED);
        self.all.into_iter().map(move |Want { mut finding, users, alike }| {
            finding
                .notes
                .extend((!alike.is_empty()).then(|| format!("also unknown here: {}", list(&mut alike.iter()))));
            finding.note(format!("needed for {}", list(&mut users.iter())))
        })
    }

    fn insert(&mut self, finding: Finding) -> usize {
        let next = self.all.len();
        let position = finding.span.map_or(next, |span| *self.by_place.entry(span).or_insert(next));
        self.by_message.insert(finding.message.clone(), position);
        match self.all.get_mut(position) {
            Some(first) => first.alike.extend(finding.message.split('`').nth(1).map(str::to_owned)),
            None => self.all.push(Want { finding, users: BTreeSet::new(), alike: Vec::new() }),
        }
        position
    }
}
