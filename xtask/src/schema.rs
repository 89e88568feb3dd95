//! Turns discovery and OpenAPI into static Rust, which costs nothing at start-up.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde_json::{Map, Value};

use crate::go_types::{self, GoField, GoTypes};
use crate::{Result, get};

/// The kinds that are sent or answered without being resources.
const BODIES: [[&str; 3]; 5] = [
    ["", "v1", "DeleteOptions"],
    ["", "v1", "Status"],
    ["authentication.k8s.io", "v1", "TokenRequest"],
    ["autoscaling", "v1", "Scale"],
    ["policy", "v1", "Eviction"],
];

pub(crate) fn generate() -> Result<String> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let server = std::env::split_paths(&path).map(|folder| folder.join("kube-apiserver")).find(|file| file.is_file());
    let go = go_types::read(&std::fs::read(server.ok_or("kube-apiserver is not on the path")?)?)?;
    let mut generator = Generator { schemas: Map::new(), go, wanted: BTreeSet::new() };
    let mut resources = BTreeMap::new();
    let groups = get("/apis")?;
    let versions = items(&groups["groups"]).flat_map(|group| items(&group["versions"]));
    for root in versions.map(|it| format!("/apis/{}", text(&it["groupVersion"]))).chain(["/api/v1".to_owned()]) {
        let document = get(&format!("/openapi/v3{root}"))?;
        generator.schemas.extend(document["components"]["schemas"].as_object().cloned().unwrap_or_default());
        generator.resources(&get(&root)?, &mut resources)?;
    }
    let mut bodies = String::new();
    for body in BODIES {
        write!(bodies, "&{}, ", generator.root(body)?)?;
    }
    let group_names: Value = items(&groups["groups"]).map(|group| group["name"].clone()).collect();
    let mut structs = BTreeMap::new();
    while let Some(name) = generator.wanted.pop_first() {
        if !structs.contains_key(&name) {
            structs.insert(name.clone(), generator.structure(&name)?);
        }
    }
    let version = get("/version")?;
    Ok(format!(
        "// Generated from a Kubernetes API server by `cargo xtask schema`. Do not edit.\n\n\
         use super::Empty::{{Drop, Fill, Keep}};\nuse super::ListKind::{{Atomic, Keyed, Set}};\n\
         use super::{{Field, Literal, Resource, Strategy, Struct, Subresource, Type, field, required}};\n\n\
         pub const KUBERNETES_VERSION: &str = \"{}.{}\";\n\n\
         /// The named groups, in the order in which clients try them for a short name.\n\
         pub static GROUPS: &[&str] = {};\n\n\
         /// The kinds that are sent or answered without being resources.\n\
         pub static BODIES: &[&Struct] = &[{bodies}];\n\n\
         /// Sorted by kind, group and version.\npub static RESOURCES: &[Resource] = &[\n{}];\n{}",
        text(&version["major"]),
        text(&version["minor"]),
        slice(&group_names),
        resources.into_values().collect::<String>(),
        structs.into_values().collect::<String>(),
    ))
}

struct Generator {
    schemas: Map<String, Value>,
    go: GoTypes,
    /// Structs that something refers to.
    wanted: BTreeSet<String>,
}

impl Generator {
    fn resources(&mut self, discovery: &Value, lines: &mut BTreeMap<[String; 3], String>) -> Result<()> {
        let api_version = text(&discovery["groupVersion"]);
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        for resource in items(&discovery["resources"]).filter(|resource| !text(&resource["name"]).contains('/')) {
            let (kind, plural) = (text(&resource["kind"]), text(&resource["name"]));
            let parts: BTreeMap<_, _> = items(&discovery["resources"])
                .filter_map(|it| Some((text(&it["name"]).strip_prefix(plural)?.strip_prefix('/')?, it)))
                .collect();
            let mut subresources = String::new();
            for (name, part) in &parts {
                write!(
                    subresources,
                    "\n        Subresource {{ name: {name:?}, group: {:?}, version: {:?}, kind: {}, verbs: {} }},",
                    part["group"].as_str().unwrap_or(group),
                    part["version"].as_str().unwrap_or(version),
                    part["kind"],
                    slice(&part["verbs"]),
                )?;
            }
            let line = format!(
                "    Resource {{ group: {group:?}, version: {version:?}, kind: {kind:?}, plural: {plural:?}, \
                 namespaced: {}, has_status: {}, has_scale: {}, root: &{},\n        \
                 short_names: {}, categories: {}, verbs: {}, subresources: &[{subresources}] }},\n",
                resource["namespaced"],
                parts.contains_key("status"),
                parts.contains_key("scale"),
                self.root([group, version, kind])?,
                slice(&resource["shortNames"]),
                slice(&resource["categories"]),
                slice(&resource["verbs"]),
            );
            lines.insert([kind, group, version].map(str::to_owned), line);
        }
        Ok(())
    }

    /// The constant for a kind's struct.
    fn root(&mut self, [group, version, kind]: [&str; 3]) -> Result<String> {
        let is_it = |gvk: &Value| gvk["group"] == group && gvk["version"] == version && gvk["kind"] == kind;
        let found = self.schemas.iter().find(|(_, it)| items(&it["x-kubernetes-group-version-kind"]).any(is_it));
        let name = found.ok_or(format!("no schema for {kind}"))?.0;
        self.wanted.insert(name.clone());
        Ok(constant(name))
    }

    fn structure(&mut self, name: &str) -> Result<String> {
        let schema = self.schemas[name].clone();
        let (mut fields, mut strategies, mut choices) = (String::new(), String::new(), String::new());
        let properties: BTreeMap<_, _> = schema["properties"].as_object().into_iter().flatten().collect();
        for (key, property) in properties {
            let is_required = items(&schema["required"]).any(|it| it == key);
            writeln!(fields, "    {},", self.field(name, key, property, is_required)?)?;
            if let Some(strategy) = property.get("x-kubernetes-patch-strategy") {
                let merge_key = property["x-kubernetes-patch-merge-key"].as_str();
                write!(
                    strategies,
                    "\n    Strategy {{ field: {key:?}, names: {strategy}, merge_key: {merge_key:?} }},"
                )?;
            }
            if let Some(values) = property.get("enum").or(property["items"].get("enum")) {
                write!(choices, "\n    ({key:?}, {}),", slice(values))?;
            }
        }
        let (package, short) = name.rsplit_once('.').unwrap_or_default();
        Ok(format!(
            "\nstatic {}: Struct = Struct {{ package: {package:?}, name: {short:?}, atomic: {}, fields: &[\n\
             {fields}], strategies: &[{strategies}], choices: &[{choices}] }};\n",
            constant(name),
            schema["x-kubernetes-map-type"] == "atomic",
        ))
    }

    fn field(&mut self, owner: &str, key: &str, property: &Value, is_required: bool) -> Result<String> {
        let value_type = self.value_type(property)?;
        let go = self.go.get(owner).and_then(|fields| fields.get(key));
        let go = go.ok_or(format!("the server's binary has no {owner}.{key}"))?;
        let numbers = match &go.numbers[..] {
            // These travel in the envelope.
            [0, ..] if matches!(key, "apiVersion" | "kind") => &[],
            numbers if numbers.contains(&0) => return Err(format!("{owner}.{key} has no protobuf number").into()),
            numbers => numbers,
        };
        let empty = emptiness(go, &value_type);
        let default = match &property["default"] {
            Value::String(text) if !text.is_empty() => Some(format!("String({text:?})")),
            Value::Bool(flag) if *flag || empty == "Keep" => Some(format!("Bool({flag})")),
            Value::Number(number) if number.as_i64() != Some(0) || empty == "Keep" => Some(format!("Int({number})")),
            _ => None,
        };
        let maker = if is_required { "required" } else { "field" };
        let plain = format!("{maker}({key:?}, {value_type}, {empty}, &{numbers:?})");
        Ok(default.map(|it| format!("Field {{ default: Some(Literal::{it}), ..{plain} }}")).unwrap_or(plain))
    }

    fn value_type(&mut self, schema: &Value) -> Result<String> {
        let reference = schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str());
        if let Some(name) = reference.and_then(|reference| reference.rsplit('/').next()) {
            let (package, short) = name.rsplit_once('.').unwrap_or_default();
            let props = || constant(&format!("{package}.JSONSchemaProps"));
            return Ok(match short {
                "Quantity" | "IntOrString" | "Time" | "MicroTime" => format!("Type::{short}"),
                "JSON" | "RawExtension" | "FieldsV1" => "Type::Any".to_owned(),
                "JSONSchemaPropsOrBool" => format!("Type::StructOrBool(&{})", props()),
                "JSONSchemaPropsOrArray" | "JSONSchemaPropsOrStringArray" => {
                    format!("Type::StructOrList(&{})", props())
                }
                _ => {
                    self.wanted.insert(name.to_owned());
                    format!("Type::Struct(&{})", constant(name))
                }
            });
        }
        Ok(match (text(&schema["type"]), text(&schema["format"])) {
            ("boolean", _) => "Type::Bool".to_owned(),
            ("integer", "int32") => "Type::Int32".to_owned(),
            ("integer", _) => "Type::Int64".to_owned(),
            ("number", _) => "Type::Float".to_owned(),
            ("string", "byte") => "Type::Bytes".to_owned(),
            ("string", _) => "Type::String".to_owned(),
            ("array", _) => format!("Type::List(&{}, {})", self.value_type(&schema["items"])?, list_kind(schema)),
            ("object", _) => format!(
                "Type::Map {{ values: &{}, atomic: {} }}",
                self.value_type(&schema["additionalProperties"])?,
                schema["x-kubernetes-map-type"] == "atomic",
            ),
            _ => return Err(format!("a schema of unknown type: {schema}").into()),
        })
    }
}

fn emptiness(field: &GoField, value_type: &str) -> &'static str {
    // `omitempty` never leaves out a struct, whatever it is written as.
    let is_struct = ["Struct", "Quantity", "IntOrString"].iter().any(|it| value_type["Type::".len()..].starts_with(it));
    match field {
        GoField { is_pointer: true, .. } => "Keep",
        GoField { omit_zero: true, .. } => "Drop",
        GoField { omit_empty: true, .. } if !is_struct => "Drop",
        GoField { .. } => "Fill",
    }
}

fn list_kind(schema: &Value) -> String {
    let merge_key = schema.get("x-kubernetes-patch-merge-key");
    match (text(&schema["x-kubernetes-list-type"]), merge_key) {
        ("map", _) => format!("Keyed(&{})", schema["x-kubernetes-list-map-keys"]),
        ("set", _) => "Set".to_owned(),
        ("", Some(key)) => format!("Keyed(&[{key}])"),
        _ => "Atomic".to_owned(),
    }
}

/// `io.k8s.api.core.v1.PodSpec` becomes `CORE_V1_PODSPEC`.
fn constant(name: &str) -> String {
    let parts: Vec<_> = name.split('.').collect();
    parts[parts.len().saturating_sub(3)..].join("_").to_uppercase()
}

fn slice(strings: &Value) -> String {
    format!("&{:?}", items(strings).map(text).collect::<Vec<_>>())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
