//! How many pods may be evicted at once.

use crate::admit::Rules;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, ensure, path_segment};
use crate::admit::metadata::{first_generation, label_selector};
use crate::{Value, map};

pub(super) const BUDGET: Rules =
    Rules { group: "policy", kind: "PodDisruptionBudget", name: path_segment, prepare, validate };

fn prepare(budget: &mut Value) {
    first_generation(budget);
    budget["status"] =
        map! { "currentHealthy" => 0, "desiredHealthy" => 0, "disruptionsAllowed" => 0, "expectedPods" => 0 }.into();
}

fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    if let Some((_, amount)) = spec.at_most_one(&["minAvailable", "maxUnavailable"]) {
        amount.at_least(0).is(share);
    }
    label_selector(spec.get("selector"));
    spec.get("unhealthyPodEvictionPolicy").one_of(&["IfHealthyBudget", "AlwaysAllow"]);
}

fn share(text: &str) -> Verdict {
    let digits = text.strip_suffix('%').filter(|digits| !digits.starts_with('+'));
    ensure(
        digits.and_then(|digits| digits.parse::<u8>().ok()).is_some_and(|percent| percent <= 100),
        "must be a number without quotes, or a percentage from `0%` to `100%`",
    )
}
