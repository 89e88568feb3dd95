//! Turns discovery and OpenAPI into static Rust, which costs nothing at start-up.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde_json::{Map, Value};

use crate::go_types::{self, GoField, GoTypes};
use crate::{Result, get};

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
         use super::{{Field, Literal, Resource, Struct, Type, field}};\n\n\
         pub const KUBERNETES_VERSION: &str = \"{}.{}\";\n\n\
         /// Sorted by kind, group and version.\npub static RESOURCES: &[Resource] = &[\n{}];\n{}",
        text(&version["major"]),
        text(&version["minor"]),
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
            let is_it = |gvk: &Value| gvk["group"] == group && gvk["version"] == version && gvk["kind"] == kind;
            let found = self.schemas.iter().find(|(_, it)| items(&it["x-kubernetes-group-version-kind"]).any(is_it));
            let name = found.ok_or(format!("no schema for {kind}"))?.0.clone();
            let has = |part| items(&discovery["resources"]).any(|it| it["name"] == format!("{plural}/{part}"));
            let line = format!(
                "    Resource {{ group: {group:?}, version: {version:?}, kind: {kind:?}, plural: {plural:?}, \
                 namespaced: {}, has_status: {}, has_scale: {}, root: &{} }},\n",
                resource["namespaced"],
                has("status"),
                has("scale"),
                constant(&name),
            );
            lines.insert([kind, group, version].map(str::to_owned), line);
            self.wanted.insert(name);
        }
        Ok(())
    }

    fn structure(&mut self, name: &str) -> Result<String> {
        let schema = self.schemas[name].clone();
        let mut out = format!(
            "\nstatic {}: Struct = Struct {{ name: {:?}, atomic: {}, fields: &[\n",
            constant(name),
            name.rsplit('.').next().unwrap_or_default(),
            schema["x-kubernetes-map-type"] == "atomic",
        );
        let properties: BTreeMap<_, _> = schema["properties"].as_object().into_iter().flatten().collect();
        for (key, property) in properties {
            let go = self.go.get(name).and_then(|fields| fields.get(key)).copied();
            let value_type = self.value_type(property)?;
            let empty = emptiness(go.ok_or(format!("the server's binary has no {name}.{key}"))?, &value_type);
            let plain = format!("field({key:?}, {value_type}, {empty})");
            match &property["default"] {
                Value::String(text) if !text.is_empty() => {
                    writeln!(out, "    Field {{ default: Some(Literal::String({text:?})), ..{plain} }},")?;
                }
                Value::Bool(flag) if *flag || empty == "Keep" => {
                    writeln!(out, "    Field {{ default: Some(Literal::Bool({flag})), ..{plain} }},")?;
                }
                Value::Number(number) if number.as_i64() != Some(0) || empty == "Keep" => {
                    writeln!(out, "    Field {{ default: Some(Literal::Int({number})), ..{plain} }},")?;
                }
                _ => writeln!(out, "    {plain},")?,
            }
        }
        Ok(out + "] };\n")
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

fn emptiness(field: GoField, value_type: &str) -> &'static str {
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

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
