//! The kinds of fault, and the limits that keep a small file from taking unbounded time or memory.

use skeg_diagnostic::{Finding, closest};

pub(crate) type Result<T> = std::result::Result<T, Finding>;

/// How deep the syntax of one file may nest. Each operator of a chain is a level.
pub(crate) const MAX_NESTING: usize = 256;
pub(crate) const MAX_EXPRESSIONS_IN_FILE: usize = 2_000_000;
/// How deep evaluation may go, through templates that include templates.
pub(crate) const MAX_EVALUATION_DEPTH: usize = 2048;
pub(crate) const MAX_VALUE_DEPTH: usize = 128;
/// The size of one value, with shared parts counted each time.
pub(crate) const MAX_VALUE_BYTES: usize = 64 << 20;
/// The expressions that one run may evaluate.
pub(crate) const MAX_STEPS: usize = 50_000_000;
/// A function, a template or a comparison takes a further step for this many bytes that it reads or makes.
pub(crate) const STEP_BYTES: usize = 256;
/// The values of all locals, variables, outputs and resources together.
pub(crate) const MAX_KEPT_BYTES: usize = 512 << 20;
/// The instances of one block, and those of all modules together.
pub(crate) const MAX_INSTANCES: usize = 100_000;
pub(crate) const MAX_MODULE_DEPTH: usize = 32;
/// `module` blocks, each counted once for every way that leads to it.
pub(crate) const MAX_MODULE_CALLS: usize = 5_000;

const LIMIT: &str = "source/limit";

/// A value of the wrong type, or outside what an operation takes.
pub(crate) fn invalid(message: impl Into<String>) -> Finding {
    Finding::error("terraform/value", message)
}

pub(crate) fn limit(message: impl Into<String>) -> Finding {
    Finding::error(LIMIT, message)
}

pub(crate) fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_VALUE_BYTES {
        return Err(limit(format!("this value grows past {} MiB", MAX_VALUE_BYTES >> 20)));
    }
    Ok(())
}

/// Whether `try`, `can` or an untaken branch may pass over the fault. Terraform might have had a value where skeg
/// meets a limit or a gap of its own, so going on would give a different result in silence.
pub(crate) fn is_recoverable(fault: &Finding) -> bool {
    ![LIMIT, "terraform/unsupported"].contains(&fault.rule)
}

pub(crate) fn unsupported(message: impl Into<String>) -> Finding {
    Finding::error("terraform/unsupported", message)
}

pub(crate) fn suggest<'a>(fault: Finding, typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Finding {
    match closest(typed, candidates) {
        Some(near) => fault.help(format!("did you mean `{near}`?")),
        None => fault,
    }
}
