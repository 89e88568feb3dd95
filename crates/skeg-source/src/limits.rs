//! Limits on a whole run. Each language has its own besides.

use skeg_diagnostic::Finding;
use skeg_yaml::Budget;

use crate::batch::Batch;

const MOST_OBJECTS: usize = 250_000;
const MOST_ERRORS: usize = 1000;

/// It takes no more objects, and the run will be refused.
pub(crate) fn is_overfull(batch: &Batch) -> bool {
    batch.manifests.len() + batch.findings.len() > MOST_OBJECTS
}

pub(crate) fn overrun(budget: &Budget, batch: &Batch) -> Option<Finding> {
    let too_many = || is_overfull(batch).then(|| format!("there are more than {MOST_OBJECTS} objects and faults"));
    let message = budget.overrun().map(|error| error.message).or_else(too_many)?;
    Some(Finding::error("source/limit", message).help("divide the sources among several runs"))
}

/// Keeps the first errors, and says how many more there are.
pub(crate) fn abridge(findings: &mut Vec<Finding>) {
    let mut errors = 0;
    findings.retain(|finding| {
        errors += usize::from(finding.is_error());
        !finding.is_error() || errors <= MOST_ERRORS
    });
    if errors > MOST_ERRORS {
        findings.push(Finding::error("source/limit", format!("{} more errors are not shown", errors - MOST_ERRORS)));
    }
}
