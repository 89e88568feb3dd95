//! One finding for each value that is unknown, however many resources need it.

use std::collections::{BTreeMap, BTreeSet};

use skeg_diagnostic::{Finding, Span};

use crate::variables::abridge;

const LISTED: usize = 5;

#[derive(Default)]
pub(super) struct Wants {
    /// Each with what needs it.
    all: Vec<(Finding, BTreeSet<String>)>,
    by_message: BTreeMap<String, usize>,
    /// The instances of a resource each read a value of their own, all in one place.
    by_place: BTreeMap<Span, usize>,
}

impl Wants {
    pub(super) fn add(&mut self, finding: Finding, user: String) {
        let known = self.by_message.get(&finding.message).or_else(|| self.by_place.get(&finding.span?)).copied();
        let position = known.unwrap_or(self.all.len());
        if known.is_none() {
            self.by_message.insert(finding.message.clone(), position);
            self.by_place.extend(finding.span.map(|span| (span, position)));
            self.all.push((finding, BTreeSet::new()));
        }
        self.all[position].1.insert(user);
    }

    pub(super) fn findings(self) -> impl Iterator<Item = Finding> {
        let explain = |(finding, users): (Finding, BTreeSet<String>)| {
            finding.note(format!("needed for {}", abridge(users.iter().map(String::as_str), LISTED)))
        };
        self.all.into_iter().map(explain)
    }
}
