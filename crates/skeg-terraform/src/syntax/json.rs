//! Terraform's JSON syntax, read into the same tree as the native one.

use std::ops::Range;

use serde::de::IgnoredAny;
use skeg_diagnostic::{File, Finding, Span};

use super::cursor::Parser;
use super::{Attribute, Block, Body, Expression, Form, Name, labels_of, parse_template};
use crate::fault::Result;
use crate::value::{Number, Value};

/// The key of a comment.
const COMMENT: &str = "//";

pub(crate) fn parse_json(file: &File) -> Result<Body> {
    let place = |range| Span::new(file.id, range);
    if let Err(error) = serde_json::from_str::<IgnoredAny>(&file.text) {
        let start = file.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum::<usize>();
        let at = file.text.floor_char_boundary(start + error.column().saturating_sub(1));
        return Err(fault(format!("this is not JSON: {error}"), place(at..at)));
    }
    let mut blocks = Vec::new();
    for (kind, content) in properties(Parser::new(&file.text, &place).json()?)? {
        let labels = labels_of(&kind.text).unwrap_or_default();
        read_blocks(&kind, Vec::new(), labels, content, &mut blocks)?;
    }
    Ok(Body { attributes: Vec::new(), blocks })
}

/// The expression that a string holds, as in `"depends_on": ["a.b"]`. Any other expression stays as it is.
pub(crate) fn unquote(expression: Expression) -> Result<Expression> {
    map_strings(expression, &|text, span| Parser::new(text, &placer(text, span)).lone_expression())
}

impl Parser<'_> {
    /// Reads a value of text that is valid JSON. Its strings are literals.
    fn json(&mut self) -> Result<Expression> {
        let start = self.skip_blanks_of_json();
        let form = if self.eat("{") {
            Form::Object(self.members("}", |parser| Ok((parser.json()?, parser.json()?)))?)
        } else if self.eat("[") {
            Form::Tuple(self.members("]", Self::json)?)
        } else {
            let mut stream = serde_json::Deserializer::from_str(self.rest()).into_iter::<IgnoredAny>();
            stream.next();
            let text = &self.rest()[..stream.byte_offset()];
            self.at += text.len();
            let value = match text {
                "null" => Some(Value::null()),
                "true" | "false" => Some((text == "true").into()),
                _ if text.starts_with('"') => serde_json::from_str::<String>(text).ok().map(Value::from),
                _ => Number::parse(text).map(Value::from),
            };
            Form::Literal(value.ok_or_else(|| self.fault("this value is out of range", start..self.at))?)
        };
        Ok(Expression { span: self.since(start), form })
    }

    fn members<T>(&mut self, closer: &str, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut members = Vec::new();
        loop {
            self.skip_blanks_of_json();
            if self.eat(closer) {
                return Ok(members);
            }
            members.push(self.nested(true, &read)?);
        }
    }

    fn skip_blanks_of_json(&mut self) -> usize {
        self.at = self.text.len() - self.rest().trim_start_matches([',', ':', ' ', '\t', '\r', '\n']).len();
        self.at
    }
}

/// Each label is a level of objects, and a list at any level holds several.
fn read_blocks(kind: &Name, labels: Vec<Name>, wanted: usize, json: Expression, out: &mut Vec<Block>) -> Result<()> {
    match json.form {
        Form::Literal(value) if value.is_null() => {}
        Form::Tuple(items) => {
            items.into_iter().try_for_each(|item| read_blocks(kind, labels.clone(), wanted, item, out))?;
        }
        _ if labels.len() < wanted => {
            for (label, inner) in properties(json)? {
                read_blocks(kind, [labels.as_slice(), &[label]].concat(), wanted, inner, out)?;
            }
        }
        _ => {
            let header = labels.last().unwrap_or(kind).span;
            out.push(Block { kind: kind.clone(), labels, header, body: read_body(&kind.text, json)? });
        }
    }
    Ok(())
}

/// What only a provider can tell to be a block stays an attribute.
fn read_body(kind: &str, json: Expression) -> Result<Body> {
    let mut body = Body::default();
    for (name, value) in properties(json)? {
        let is_providers = !matches!(kind, "locals" | "variable" | "output" | "module" | "terraform" | "dynamic");
        let labels = match (kind, name.text.as_str()) {
            ("resource", "provisioner") => Some(1),
            (_, "dynamic") if is_providers && is_dynamic(&value) => Some(1),
            ("resource" | "data" | "ephemeral", "lifecycle" | "connection")
            | ("lifecycle" | "output", "precondition" | "postcondition")
            | ("variable", "validation")
            | ("dynamic", "content") => Some(0),
            _ => (is_providers && holds_dynamic(&value)).then_some(0),
        };
        if let Some(labels) = labels {
            read_blocks(&name, Vec::new(), labels, value, &mut body.blocks)?;
            continue;
        }
        if let Some(first) = body.get(&name.text) {
            let fault = Finding::error("terraform/duplicate", format!("`{}` is set twice", name.text));
            return Err(fault.at(name.span).related(first.span, "first set here").help("remove one"));
        }
        let value = match (kind, name.text.as_str()) {
            ("resource" | "data" | "ephemeral" | "module" | "output", "depends_on")
            | ("resource" | "data" | "ephemeral", "provider")
            | ("module", "providers")
            | ("variable", "type")
            | ("dynamic", "iterator")
            | ("lifecycle", "ignore_changes" | "replace_triggered_by") => unquote(value)?,
            ("variable" | "terraform", _) => value,
            _ => map_strings(value, &template)?,
        };
        body.attributes.push(Attribute { name, value, may_be_block: true });
    }
    Ok(body)
}

fn properties(json: Expression) -> Result<Vec<(Name, Expression)>> {
    let Form::Object(items) = json.form else { return Err(fault("expected an object", json.span)) };
    let named = items.into_iter().filter_map(|(key, value)| {
        let text = key.literal().filter(|text| *text != COMMENT)?;
        Some((Name { text: text.into(), span: key.span }, value))
    });
    Ok(named.collect())
}

fn holds_dynamic(json: &Expression) -> bool {
    finds(json, &|key, value| key == "dynamic" && is_dynamic(value))
}

fn is_dynamic(json: &Expression) -> bool {
    finds(json, &|key, _| key == "for_each")
}

fn finds(json: &Expression, is_wanted: &dyn Fn(&str, &Expression) -> bool) -> bool {
    match &json.form {
        Form::Tuple(items) => items.iter().any(|item| finds(item, is_wanted)),
        Form::Object(items) => {
            items.iter().any(|(key, it)| is_wanted(key.literal().unwrap_or_default(), it) || finds(it, is_wanted))
        }
        _ => false,
    }
}

fn template(text: &str, span: Span) -> Result<Expression> {
    if !text.contains("${") && !text.contains("%{") {
        return Ok(Expression { span, form: Form::Literal(text.into()) });
    }
    parse_template(text, &placer(text, span))
}

fn map_strings(json: Expression, read: &dyn Fn(&str, Span) -> Result<Expression>) -> Result<Expression> {
    if let Some(text) = json.literal() {
        return read(text, json.span);
    }
    let inner = |inner| map_strings(inner, read);
    let form = match json.form {
        Form::Tuple(items) => Form::Tuple(items.into_iter().map(inner).collect::<Result<_>>()?),
        Form::Object(items) => {
            Form::Object(items.into_iter().map(|(key, it)| Ok((inner(key)?, inner(it)?))).collect::<Result<_>>()?)
        }
        other => other,
    };
    Ok(Expression { span: json.span, form })
}

/// Escapes shift the offsets, so all of a string that has any is placed at the whole.
fn placer(text: &str, quoted: Span) -> impl Fn(Range<usize>) -> Span {
    let is_verbatim = text.len() + 2 == quoted.range().len();
    move |range| if is_verbatim { quoted.within(range.start + 1..range.end + 1) } else { quoted }
}

fn fault(message: impl Into<String>, span: Span) -> Finding {
    Finding::error("terraform/syntax", message).at(span)
}
