//! The standard functions. Each is a row in its module's table; what they share is done here.

mod collection;
mod encoding;
mod filesystem;
mod format;
mod json;
mod network;
mod numeric;
mod pattern;
#[cfg(test)]
mod secrecy;
mod set;
mod string;
mod time;
mod yaml_decode;
mod yaml_encode;

use std::ops::Deref;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use skeg_diagnostic::{Finding, Span, count};

use crate::Host;
use crate::fault::{Result, invalid, suggest};
use crate::value::{Number, Shape, Type, Value};
pub(crate) use filesystem::clean as clean_path;
pub(crate) use json::decode as decode_json;

/// These keep the shape of a document, so they make a draft of their result from drafts of their arguments.
const DRAFTING: [&str; 7] = ["chomp", "indent", "jsondecode", "jsonencode", "trimspace", "yamldecode", "yamlencode"];

struct Function {
    name: &'static str,
    parameters: &'static [Parameter],
    /// Any number of further arguments.
    rest: Option<Parameter>,
    reach: Reach,
    run: fn(&Call<'_>) -> Result<Value>,
}

#[derive(Clone, Copy)]
enum Parameter {
    Text,
    Numeric,
    Any,
    Nullable,
    /// A list or a tuple, as it is.
    Ordered,
    /// A list, a tuple or a set, as it is.
    Elements,
    /// A map or an object, as it is.
    Entries,
    /// Converted to a list.
    List,
    /// Converted to a list of strings, none of them null.
    Texts,
}

/// How the unknown and sensitive parts of the arguments reach the result.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Any such part makes all of the result so.
    Deep,
    /// The function moves elements without reading them, so they carry their own state.
    Shallow,
    /// Like `Deep`, but the function itself tracks which bytes of its result are secret.
    Traced,
    /// The function deals with both.
    Own,
}

/// Arguments that fit the parameters.
struct Call<'a> {
    host: &'a Host<'a>,
    arguments: &'a [Value],
}

static FUNCTIONS: LazyLock<FxHashMap<&str, &Function>> = LazyLock::new(|| {
    let tables = [
        collection::FUNCTIONS,
        encoding::FUNCTIONS,
        filesystem::FUNCTIONS,
        format::FUNCTIONS,
        network::FUNCTIONS,
        numeric::FUNCTIONS,
        pattern::FUNCTIONS,
        set::FUNCTIONS,
        string::FUNCTIONS,
        time::FUNCTIONS,
    ];
    tables.into_iter().flatten().map(|function| (function.name, function)).collect()
});

pub(crate) fn call(host: &Host<'_>, name: &str, at: Span, mut arguments: Vec<Value>) -> Result<Value> {
    if let Some(qualified) = name.strip_prefix("provider::") {
        let sensitive = arguments.iter().any(Value::holds_sensitive);
        let result = match arguments.iter().find_map(Value::find_unknown) {
            Some(unknown) => Some(unknown.derived()),
            None => (host.provider_functions)(qualified, &arguments).transpose()?,
        };
        return Ok(result.unwrap_or_else(|| Value::unknown(format!("{name}()"))).marked_if(sensitive));
    }
    let function = FUNCTIONS.get(name).ok_or_else(|| {
        let fault = Finding::error("terraform/reference", format!("there is no function `{name}`")).at(at);
        suggest(fault, name, FUNCTIONS.keys().copied())
    })?;
    function.fit(&mut arguments)?;
    let (unknown, sensitive) = match function.reach {
        Reach::Own => (None, false),
        Reach::Shallow => (arguments.iter().find(|it| it.is_unknown()), arguments.iter().any(Value::is_sensitive)),
        _ => (arguments.iter().find_map(Value::find_unknown), arguments.iter().any(Value::holds_sensitive)),
    };
    let result = match unknown {
        Some(unknown) => {
            let unknown = Value::derived_from(&arguments)
                .filter(|_| function.reach != Reach::Shallow)
                .unwrap_or_else(|| unknown.derived());
            let draft =
                || (function.run)(&Call { host, arguments: &arguments.iter().map(Value::draft).collect::<Vec<_>>() });
            match DRAFTING.contains(&name).then(draft) {
                Some(Ok(draft)) => unknown.with_draft(draft),
                _ => unknown,
            }
        }
        None => (function.run)(&Call { host, arguments: &arguments })?,
    };
    let is_read =
        |argument: &&Value| matches!(function.reach, Reach::Deep | Reach::Traced) || argument.as_str().is_some();
    host.work(arguments.iter().filter(is_read).map(Value::bytes).sum::<usize>() + result.own_bytes());
    Ok(if function.reach == Reach::Traced { result.marked_if(sensitive) } else { result.sensitive_if(sensitive) })
}

const fn function(
    name: &'static str,
    parameters: &'static [Parameter],
    run: fn(&Call<'_>) -> Result<Value>,
) -> Function {
    Function { name, parameters, rest: None, reach: Reach::Deep, run }
}

impl Function {
    const fn rest(self, rest: Parameter) -> Self {
        Self { rest: Some(rest), ..self }
    }

    const fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    fn fit(&self, arguments: &mut [Value]) -> Result<()> {
        let (wanted, given) = (self.parameters.len(), arguments.len());
        if given < wanted || (given > wanted && self.rest.is_none()) {
            let at_least = if self.rest.is_some() { "at least " } else { "" };
            return Err(invalid(format!("`{}` takes {at_least}{}, not {given}", self.name, count(wanted, "argument"))));
        }
        for (argument, parameter) in arguments.iter_mut().zip(self.parameters.iter().chain(self.rest.iter().cycle())) {
            *argument = parameter.fit(argument)?;
        }
        Ok(())
    }
}

impl Parameter {
    fn fit(self, argument: &Value) -> Result<Value> {
        match (self, argument.shape()) {
            _ if argument.is_unknown() => Ok(argument.clone()),
            (Self::Text, _) => argument.require(&Type::String),
            (Self::Numeric, _) => argument.require(&Type::Number),
            (Self::Any, _) => argument.require(&Type::Any),
            (Self::List, _) => argument.require(&Type::list(Type::Any)),
            (Self::Texts, _) => {
                let list = argument.require(&Type::list(Type::String))?;
                list.items().iter().find(|item| item.is_null()).map_or(Ok(()), |null| Err(null.is_not("a string")))?;
                Ok(list)
            }
            (Self::Ordered, None | Some(Shape::Set(_))) | (Self::Elements, None) => Err(argument.is_not("a list")),
            (Self::Entries, _) if !argument.is_record() => Err(argument.is_not("a map")),
            _ => Ok(argument.clone()),
        }
    }
}

impl Deref for Call<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.arguments
    }
}

impl Call<'_> {
    fn text(&self, position: usize) -> &str {
        self[position].text()
    }

    fn number(&self, position: usize) -> Result<&Number> {
        self[position].as_number().ok_or_else(|| self[position].is_not("a number"))
    }

    fn integer(&self, position: usize) -> Result<i64> {
        self.number(position)?.as_i64().ok_or_else(|| self[position].is_not("a whole number"))
    }

    fn count(&self, position: usize) -> Result<usize> {
        usize::try_from(self.integer(position)?).map_err(|_| self[position].is_not("a number that is not negative"))
    }
}
