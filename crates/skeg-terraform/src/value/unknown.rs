//! Values that only an apply can tell. What is computed from one is unknown too, and keeps its name.

use std::sync::Arc;

use skeg_diagnostic::{Finding, Span};

use super::{Data, Entry, Mark, Shape, Value};
use crate::fault::Result;

/// What a draft has in place of an unknown value. It passes for a name and for base64.
pub const STAND_IN: &str = "skegunknownvalue";
pub const UNKNOWN_RULE: &str = "terraform/unknown";
/// How many causes one value remembers.
const MOST_CAUSES: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Unknown {
    /// As it was referred to: `aws_iam_role.app.arn`.
    pub name: String,
    pub read_at: Option<Span>,
    /// It is the very thing that `name` names, and not something computed from that.
    is_exact: bool,
    /// An object of the attributes that are known all the same.
    known: Option<Value>,
    /// What it will look like. This is for checking, and nothing is computed from it.
    draft: Option<Value>,
    /// The names and places of further values that it waits for.
    others: Vec<(String, Option<Span>)>,
}

impl Value {
    pub fn unknown(name: impl Into<String>) -> Self {
        Unknown { name: name.into(), is_exact: true, ..Unknown::default() }.into()
    }

    /// An object of which only some attributes are known.
    pub fn partly_known<'a>(name: impl Into<String>, known: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let known = Some(Self::object(known.into_iter().map(|(name, value)| Entry::new(name, value))));
        Unknown { name: name.into(), is_exact: true, known, ..Unknown::default() }.into()
    }

    /// The first unknown value in this one.
    pub fn find_unknown(&self) -> Option<&Self> {
        match &self.data {
            Data::Unknown(_) => Some(self),
            _ if self.summary().unknown => self.children().find_map(Self::find_unknown),
            _ => None,
        }
    }

    /// Refuses a value with an unknown part.
    pub fn require_known(&self) -> Result<()> {
        self.lacks().into_iter().next().map_or(Ok(()), Err)
    }

    /// A finding for each value that this one waits for, which says how to supply it.
    pub fn lacks(&self) -> Vec<Finding> {
        let mut causes = Vec::new();
        self.causes(&mut causes);
        causes.into_iter().map(|(name, span)| lack(&name).at(span.or(self.span))).collect()
    }

    /// The value with [`STAND_IN`] for all that is unknown in it, be that an element or a part of a string.
    pub fn draft(&self) -> Self {
        let draft = match &self.data {
            _ if !self.summary().unknown => return self.clone(),
            Data::Unknown(unknown) => unknown.draft.clone().unwrap_or_else(|| STAND_IN.into()),
            Data::Record(_) => Self::object(self.entries().iter().map(|entry| entry.with(entry.value.draft()))),
            _ => Self::sequence(Shape::Tuple, self.items().iter().map(Self::draft)),
        };
        draft.at(self.span).sensitive_if(self.mark == Mark::Whole)
    }

    /// The result of a computation that this unknown value takes part in.
    pub fn derived(&self) -> Self {
        let Data::Unknown(unknown) = &self.data else { return self.clone() };
        let (name, others) = (unknown.name.clone(), unknown.others.clone());
        self.with(Unknown { name, read_at: unknown.read_at, others, ..Unknown::default() })
    }

    /// The result of a computation on all these values, if any has an unknown part.
    pub(crate) fn derived_from(values: &[Self]) -> Option<Self> {
        let mut others = Vec::new();
        for value in values {
            value.causes(&mut others);
        }
        let (name, read_at) = (!others.is_empty()).then(|| others.remove(0))?;
        Some(Unknown { name, read_at, others, ..Unknown::default() }.into())
    }

    pub(crate) fn with_draft(mut self, draft: Self) -> Self {
        if draft.holds_sensitive() && !self.is_sensitive() {
            self.mark = Mark::Parts;
        }
        if let Data::Unknown(unknown) = &mut self.data {
            Arc::make_mut(unknown).draft = Some(draft);
        }
        self
    }

    /// The name under which a value can be given in place of this one.
    pub(crate) fn address(&self) -> Option<&str> {
        match &self.data {
            Data::Unknown(unknown) if unknown.is_exact && unknown.known.is_none() => Some(&unknown.name),
            _ => None,
        }
    }

    /// One step into an unknown value; `step` is how it is written.
    pub(crate) fn step_into(&self, attribute: Option<&str>, step: &str, read_at: Span) -> Self {
        let Data::Unknown(unknown) = &self.data else { return self.clone() };
        if !unknown.is_exact {
            return self.derived();
        }
        let known = attribute.zip(unknown.known.as_ref()).and_then(|(name, known)| known.get(name)).cloned();
        let deeper = || Self::unknown(format!("{}{step}", unknown.name)).read_at(read_at);
        known.unwrap_or_else(deeper).sensitive_if(self.is_sensitive())
    }

    /// Notes where an unknown value entered the computation, if that is not noted yet.
    pub(crate) fn read_at(mut self, span: Span) -> Self {
        if let Data::Unknown(unknown) = &mut self.data
            && unknown.read_at.is_none()
        {
            Arc::make_mut(unknown).read_at = Some(span);
        }
        self
    }

    fn causes(&self, found: &mut Vec<(String, Option<Span>)>) {
        match &self.data {
            _ if !self.summary().unknown || found.len() >= MOST_CAUSES => {}
            Data::Unknown(unknown) => {
                let others = unknown.others.iter().map(|(name, span)| (name, *span));
                for (name, span) in [(&unknown.name, unknown.read_at.or(self.span))].into_iter().chain(others) {
                    if found.iter().all(|(known, _)| known != name) {
                        found.push((name.clone(), span));
                    }
                }
            }
            _ => self.children().for_each(|child| child.causes(found)),
        }
    }
}

impl From<Unknown> for Value {
    fn from(unknown: Unknown) -> Self {
        Data::Unknown(Arc::new(unknown)).into()
    }
}

fn lack(name: &str) -> Finding {
    if let Some(name) = name.strip_prefix("var.") {
        let help = format!("set it with `--var {name}=VALUE`, in terraform.tfvars, or as TF_VAR_{name}");
        return Finding::error(UNKNOWN_RULE, format!("the variable `{name}` has no value")).help(help);
    }
    let quote = if name.contains('[') { "'" } else { "" };
    let flag = format!("`--var {quote}{name}=VALUE{quote}`");
    let is_output = name.rsplit_once("module.").is_some_and(|(_, rest)| rest.matches('.').count() < 2);
    Finding::error(UNKNOWN_RULE, format!("only Terraform knows `{name}`")).help(if name.contains("()") {
        "take the value from a variable, and set that with `--var`".to_owned()
    } else if is_output {
        format!("set it with {flag}, or install the module and give `--state FILE`")
    } else {
        format!("give Terraform's state with `--state FILE`, or set it with {flag}")
    })
}
