//! Files, paths and templates.

use super::Parameter::{Entries, Text};
use super::Reach::Own;
use super::{Call, Function, function};
use crate::fault::{Result, invalid};
use crate::syntax::{Expression, parse_template};
use crate::value::{Type, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("abspath", &[Text], absolute),
    function("basename", &[Text], |call| Ok(base_name(call.text(0)).into())),
    function("dirname", &[Text], |call| Ok(clean(call.text(0).trim_end_matches(|c| c != '/')).into())),
    function("file", &[Text], |call| call.host.read(&call[0])),
    function("fileexists", &[Text], exists),
    function("fileset", &[Text, Text], |call| {
        Value::strings(call.host.glob(&call[0], &call[1])?).convert(&Type::set(Type::String))
    }),
    function("pathexpand", &[Text], |call| Ok(call.host.expand_home(&call[0])?.into())),
    function("templatefile", &[Text, Entries], |call| render(call, || call.host.render_file(&call[0], &call[1])))
        .reach(Own),
    function("templatestring", &[Text, Entries], |call| render(call, || call.host.render(&parse(&call[0])?, &call[1])))
        .reach(Own),
];

/// A variable that is unknown or sensitive matters only where the template uses it.
fn render(call: &Call<'_>, run: impl FnOnce() -> Result<Value>) -> Result<Value> {
    let unknown = call.iter().find(|argument| argument.is_unknown());
    let rendered = match unknown.map_or_else(run, |unknown| Ok(unknown.derived())) {
        // A message about a template quotes from it.
        Err(mut fault) if call[0].is_sensitive() => {
            "this sensitive template cannot be rendered".clone_into(&mut fault.message);
            return Err(fault);
        }
        outcome => outcome?,
    };
    Ok(rendered.sensitive_if(call[0].is_sensitive()).marked_if(call[1].is_sensitive()))
}

fn parse(template: &Value) -> Result<Expression> {
    let whole = template.span.ok_or_else(|| invalid("pass the template as an argument of its own"))?;
    parse_template(template.text(), &|range| template.locate(range).unwrap_or(whole))
}

fn exists(call: &Call<'_>) -> Result<Value> {
    match call.host.resolve(&call[0])?.metadata() {
        Ok(facts) if facts.is_file() => Ok(true.into()),
        Ok(_) => Err(invalid(format!("{} is not a regular file", call[0].describe()))),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(false.into()),
        Err(error) => Err(invalid(format!("cannot look at {}: {error}", call[0].describe()))),
    }
}

fn absolute(call: &Call<'_>) -> Result<Value> {
    let path = std::path::absolute(call.host.folder.join(".").join(call.text(0)));
    Ok(clean(&path.map_err(|error| invalid(error.to_string()))?.to_string_lossy()).into())
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(if path.is_empty() { "." } else { "/" })
}

/// The shortest path that means the same, going by its text alone.
pub(crate) fn clean(path: &str) -> String {
    let root = if path.starts_with('/') { "/" } else { "" };
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || (parts.pop_if(|last| *last != "..").is_none() && root.is_empty()) {
            parts.push(part);
        }
    }
    if root.is_empty() && parts.is_empty() { ".".to_owned() } else { format!("{root}{}", parts.join("/")) }
}
