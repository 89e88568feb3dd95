//! How many pods there may be, and how much they may use.

mod autoscaler;
mod budget;
mod limit_range;
mod quota;

pub(super) use quota::counted_amounts;

use super::Rules;

pub(super) const RULES: &[Rules] = &[autoscaler::AUTOSCALER, budget::BUDGET, limit_range::LIMIT_RANGE, quota::QUOTA];
