//! Nickel contracts for Kubernetes' kinds, written from the schemas.
//!
//! Nickel parses all that a file imports, used or not. So each kind has a file of its own, and there is no index.

use std::collections::VecDeque;
use std::ptr;

use skeg_model::schema::{KUBERNETES_VERSION, RESOURCES, Resource, Struct, Type};

/// An import through a folder of this name is one of these files, whether or not it is on disk.
pub const FOLDER: &str = "skeg-k8s";

/// Large types that many kinds have. Each is in a file of its own, so that it is parsed once.
const COMMON: [&str; 2] = ["ObjectMeta", "PodSpec"];
const KEYWORDS: &str = "Array Bool Dyn Number String as default doc else false forall force fun if import in include let \
                        match not_exported null optional or priority rec then true";
const SCALARS: &str = r#"let expect = fun message is_valid =>
  std.contract.from_validator (fun value => if is_valid value then 'Ok else 'Error { include message })
in
let is_text = fun value => std.is_string value || std.enum.is_enum_tag value in
let is_integer = fun value => std.is_number value && std.number.is_integer value in
{
  Text = expect "expected a string" is_text,
  Integer = expect "expected an integer" is_integer,
  IntOrString = expect "expected an integer or a string" (fun value => is_integer value || is_text value),
  Quantity = expect "expected a quantity, such as 2 or \"500m\"" (fun value => std.is_number value || std.is_string value),
}
"#;

/// Of all the files, from [`FOLDER`].
pub fn paths() -> Vec<String> {
    let common = COMMON.iter().chain(&["scalars"]).map(|name| format!("common/{name}.ncl"));
    RESOURCES.iter().map(path_of).chain(common).collect()
}

pub fn text(path: &str) -> Option<String> {
    let body = match path.strip_prefix("common/").and_then(|name| name.strip_suffix(".ncl")) {
        Some("scalars") => SCALARS.to_owned(),
        Some(name) => write(common(name)?, None, "../common"),
        None => {
            let resource = RESOURCES.iter().find(|resource| path_of(resource) == path)?;
            let to_common = "../".repeat(path.matches('/').count()) + "common";
            write(resource.root, Some(resource), &to_common)
        }
    };
    Some(format!("# Written by `skeg contracts` for Kubernetes {KUBERNETES_VERSION}. Do not edit.\n{body}"))
}

fn path_of(resource: &Resource) -> String {
    format!("{}/{}.ncl", resource.api_version(), resource.kind)
}

/// A Pod has each of them.
fn common(name: &str) -> Option<&'static Struct> {
    Resource::versions("", "Pod")[0].root.fields.iter().find_map(|field| match field.value_type {
        Type::Struct(inner) if inner.name == name && COMMON.contains(&name) => Some(inner),
        _ => None,
    })
}

/// One recursive record of types, since some types contain themselves.
fn write(root: &'static Struct, resource: Option<&Resource>, to_common: &str) -> String {
    let mut types = Types::default();
    let root_name = types.name(root);
    let mut text = format!("let {{ Text, Integer, IntOrString, Quantity }} = import \"{to_common}/scalars.ncl\" in\n");
    text += "let types = {\n";
    while let Some((name, record)) = types.pending.pop_front() {
        let is_root = ptr::eq(record, root);
        if !is_root && common(record.name).is_some_and(|it| ptr::eq(it, record)) {
            text.extend([format!("  {name} = import \"{to_common}/{}.ncl\",\n", record.name)]);
            continue;
        }
        text.extend([format!("  {name} = {{\n")]);
        for field in record.fields {
            let line = match (field.name, resource.filter(|_| is_root)) {
                ("apiVersion", Some(resource)) => format!("    apiVersion = \"{}\",\n", resource.api_version()),
                ("kind", Some(resource)) => format!("    kind = \"{}\",\n", resource.kind),
                (name, _) => {
                    let choices = record.choices.iter().find(|(known, _)| *known == name);
                    let doc = choices.map(|(_, values)| format!(" | doc \"One of: {}\"", values.join(", ")));
                    format!(
                        "    {} | {}{} | optional,\n",
                        key(name),
                        types.contract(field.value_type),
                        doc.unwrap_or_default()
                    )
                }
            };
            text += &line;
        }
        text += "  },\n";
    }
    text + &format!("}}\nin\ntypes.{root_name}\n")
}

#[derive(Default)]
struct Types {
    named: Vec<(String, &'static Struct)>,
    pending: VecDeque<(String, &'static Struct)>,
}

impl Types {
    fn contract(&mut self, value_type: Type) -> String {
        match value_type {
            Type::Bool => "Bool".to_owned(),
            Type::Int32 | Type::Int64 => "Integer".to_owned(),
            Type::Float => "Number".to_owned(),
            Type::String | Type::Bytes | Type::Time | Type::MicroTime => "Text".to_owned(),
            Type::Quantity => "Quantity".to_owned(),
            Type::IntOrString => "IntOrString".to_owned(),
            Type::Any | Type::StructOrBool(_) | Type::StructOrList(_) => "Dyn".to_owned(),
            Type::List(items @ Type::List(..), _) => format!("Array ({})", self.contract(*items)),
            Type::List(items, _) => format!("Array {}", self.contract(*items)),
            Type::Map { values, .. } => format!("{{ _ | {} }}", self.contract(*values)),
            Type::Struct(record) => self.name(record),
        }
    }

    /// Two packages can have a type of the same name.
    fn name(&mut self, record: &'static Struct) -> String {
        if let Some((name, _)) = self.named.iter().find(|(_, known)| ptr::eq(*known, record)) {
            return name.clone();
        }
        let namesakes = self.named.iter().filter(|(_, known)| known.name == record.name).count();
        let name = record.name.to_owned() + &"'".repeat(namesakes);
        self.named.push((name.clone(), record));
        self.pending.push_back((name.clone(), record));
        name
    }
}

fn key(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric()) && !KEYWORDS.split(' ').any(|word| word == name);
    if is_plain { name.to_owned() } else { format!("\"{name}\"") }
}
