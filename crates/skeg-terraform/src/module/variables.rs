//! Input variables: where their values come from, and what their blocks demand of them.

use std::path::PathBuf;

use ecow::EcoString;
use rustc_hash::FxHashMap;
use skeg_diagnostic::{File, Finding, Span};

use super::constraint::read_type;
use super::declarations::Declarations;
use super::program::Program;
use super::{Evaluation, Given, Inputs};
use crate::eval::Scope;
use crate::fault::{Result, suggest};
use crate::functions::decode_json;
use crate::supplied::steps;
use crate::syntax::{Block, parse_body, parse_expression};
use crate::{Entry, Host, Type, Value};

const RULE: &str = "terraform/variable";
const ARGUMENTS: [&str; 7] = ["default", "deprecated", "description", "ephemeral", "nullable", "sensitive", "type"];

/// The strongest value that each variable was given.
pub(super) struct Assignments {
    values: FxHashMap<EcoString, Value>,
    /// Every source of values was read.
    pub is_complete: bool,
}

impl Assignments {
    pub(super) fn gather(
        inputs: &Inputs<'_>,
        declared: &Declarations<'_>,
        host: &Host<'_>,
        out: &mut Evaluation,
    ) -> Self {
        let findings_before = out.findings.len();
        let mut given = FxHashMap::<EcoString, Vec<Given>>::default();
        let mut give = |name: &str, value| given.entry(name.into()).or_default().push(value);
        for (name, text) in inputs.environment {
            if let Some(name) = name.strip_prefix("TF_VAR_") {
                give(name, Given::Text(text.clone()));
            }
        }
        for path in automatic_files(inputs) {
            match host.files.read(&path).map_err(Finding::from).and_then(|file| read_file(&file, host)) {
                Ok(entries) => entries.into_iter().for_each(|entry| give(&entry.name, Given::Value(entry.value))),
                Err(fault) => out.findings.push(fault),
            }
        }
        inputs.variables.iter().for_each(|(name, value)| give(name, value.clone()));
        let mut values = FxHashMap::default();
        for (name, block) in declared.variables() {
            out.variables.push(name.to_owned());
            let candidates = given.remove(name).unwrap_or_default();
            let strongest = candidates.last().map(|strongest| interpret(strongest, block, host)).transpose();
            if is_sensitive(block, host).unwrap_or(true) {
                conceal(block, &candidates, strongest.as_ref().ok().and_then(Option::as_ref), host, out);
            }
            match strongest {
                Ok(value) => values.extend(value.map(|value| (name.into(), value))),
                Err(fault) => out.findings.push(fault.related(block.header, "in the value for this variable")),
            }
        }
        Self { values, is_complete: out.findings.len() == findings_before }
    }

    pub(super) fn get(&self, variable: &Block) -> Option<&Value> {
        self.values.get(&variable.labels[0].text)
    }
}

/// The variable's value, of its type; `None` if it has none.
pub(super) fn resolve(block: &Block, given: Option<&Value>, host: &Host<'_>) -> Result<Option<Value>> {
    let arguments = block.body.attributes.iter().map(|it| &it.name).filter(|name| !ARGUMENTS.contains(&&*name.text));
    let blocks = block.body.blocks.iter().map(|it| &it.kind).filter(|kind| kind.text != "validation");
    if let Some(stray) = arguments.chain(blocks).next() {
        let fault = Finding::error("terraform/argument", format!("a variable takes no `{}`", stray.text));
        return Err(suggest(fault.at(stray.span), &stray.text, ARGUMENTS.into_iter().chain(["validation"])));
    }
    let mut scope = Scope::new(host, None);
    let ty = block.body.get("type").map_or(Ok(Type::Any), |ty| read_type(ty, &mut scope))?;
    let nullable = flag(block, "nullable", host)?.unwrap_or(true);
    let default = block.body.get("default").map(|default| scope.evaluate(default)).transpose()?;
    let Some(value) = given.cloned().into_iter().chain(default).find(|value| nullable || !value.is_null()) else {
        return Ok(None);
    };
    let converted = value.sensitive_if(is_sensitive(block, host)?).convert(&ty).map_err(|mut fault| {
        fault.message = format!("wrong value for the variable `{}`: {}", block.labels[0].text, fault.message);
        let declared = block.body.get("type").map_or(block.header, |ty| ty.span);
        if fault.span.is_some() { fault.related(declared, "its type") } else { fault.at(declared) }
    })?;
    Ok(Some(converted))
}

pub(super) fn read_file(file: &File, host: &Host<'_>) -> Result<Vec<Entry>> {
    if std::path::Path::new(&file.name).extension().is_some_and(|extension| extension == "json") {
        let values = decode_json(&Value::from_file(file))?;
        return if values.is_record() { Ok(values.entries().to_vec()) } else { Err(values.is_not("an object")) };
    }
    let body = parse_body(file)?;
    if let Some(block) = body.blocks.first() {
        return Err(Finding::error(RULE, "a file of variables holds only `name = value` lines").at(block.header));
    }
    let mut scope = Scope::new(host, None);
    let entries = body.attributes.into_iter();
    entries
        .map(|it| Ok(Entry { value: scope.evaluate(&it.value)?, name: it.name.text, key: Some(it.name.span) }))
        .collect()
}

/// Reads the values that are given by address. Text is a string, unless it starts as an expression does.
pub(super) fn supply(inputs: &Inputs<'_>, program: &Program<'_>, host: &mut Host<'_>, out: &mut Evaluation) {
    for (name, given) in inputs.variables.iter().filter(|(name, _)| name.contains('.')) {
        let Some(address) = steps(name).filter(|address| program.declares(address)) else { continue };
        out.variables.push((*name).to_owned());
        let value = match given {
            Given::Value(value) => Ok(value.clone()),
            Given::Text(text) if text.starts_with(['[', '{', '(', '"']) => expression(name, text, host),
            Given::Text(text) => Ok(text.as_str().into()),
        };
        match value {
            Ok(value) => host.supplied.give(address, value),
            Err(fault) => out.findings.push(fault),
        }
    }
}

/// From the weakest to the strongest.
fn automatic_files(inputs: &Inputs<'_>) -> Vec<PathBuf> {
    let listed = std::fs::read_dir(inputs.folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let rank = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        let name = name.strip_suffix(".json").unwrap_or(name);
        let is_automatic = name.ends_with(".auto.tfvars");
        (is_automatic || name == "terraform.tfvars").then_some((is_automatic, path))
    };
    let mut ranked: Vec<_> = listed.filter_map(rank).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, path)| path).collect()
}

fn interpret(given: &Given, block: &Block, host: &Host<'_>) -> Result<Value> {
    let is_primitive =
        block.body.get("type").is_none_or(|ty| matches!(ty.keyword(), Some("string" | "number" | "bool")));
    match given {
        Given::Value(value) => Ok(value.clone()),
        Given::Text(text) if is_primitive => Ok(text.as_str().into()),
        Given::Text(text) => expression(&block.labels[0].text, text, host),
    }
}

fn expression(name: &str, text: &str, host: &Host<'_>) -> Result<Value> {
    Scope::new(host, None).evaluate(&parse_expression(&host.files.add(format!("<value of {name}>"), text))?)
}

fn flag(block: &Block, name: &str, host: &Host<'_>) -> Result<Option<bool>> {
    block.body.get(name).map(|flag| Ok(Scope::new(host, None).require(flag, &Type::Bool)?.is_true())).transpose()
}

pub(super) fn is_sensitive(block: &Block, host: &Host<'_>) -> Result<bool> {
    Ok(flag(block, "sensitive", host)? == Some(true) || flag(block, "ephemeral", host)? == Some(true))
}

/// Notes every value of a sensitive variable, since one that is overridden may still be shown in an excerpt.
pub(super) fn conceal(
    block: &Block,
    given: &[Given],
    strongest: Option<&Value>,
    host: &Host<'_>,
    out: &mut Evaluation,
) {
    fn leaves(value: &Value, secrets: &mut Vec<String>, spans: &mut Vec<Span>) {
        secrets.extend(value.as_str().map(str::to_owned));
        spans.extend(value.span.filter(|_| value.shape().is_none() && !value.is_record()));
        value.children().for_each(|child| leaves(child, secrets, spans));
    }
    let default = block.body.get("default").and_then(|default| Scope::new(host, None).evaluate(default).ok());
    let mut values: Vec<_> = strongest.into_iter().chain(&default).collect();
    for candidate in given {
        match candidate {
            Given::Text(text) => out.secrets.push(text.clone()),
            Given::Value(value) => values.push(value),
        }
    }
    for value in values {
        leaves(value, &mut out.secrets, &mut out.concealed);
    }
}
