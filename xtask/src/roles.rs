//! Turns the roles and bindings that a server starts with into static Rust.

use serde_json::{Value, json};

use crate::{Result, get};

pub(crate) const GENERATED: &str = "crates/skeg-engine/src/cluster/rbac/generated.rs";
const DEFAULTS: &str = "labelSelector=kubernetes.io/bootstrapping%3Drbac-defaults";

pub(crate) fn generate() -> Result<String> {
    let mut lines = Vec::new();
    for kind in ["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"] {
        let list = get(&format!("/apis/rbac.authorization.k8s.io/v1/{}s?{DEFAULTS}", kind.to_lowercase()))?;
        // The engine's controllers call no API, and so have no accounts.
        let is_wanted =
            |it: &&Value| it["metadata"]["name"].as_str().is_some_and(|name| !name.starts_with("system:controller:"));
        for object in list["items"].as_array().into_iter().flatten().filter(is_wanted) {
            lines.push(format!("    {},\n", literal(&as_written(kind, object))?));
        }
    }
    Ok(format!(
        "// Generated from a Kubernetes API server by `cargo xtask schema`. Do not edit.\n\n\
         use super::defaults::Literal::{{self, List, Map, Text}};\n\n\
         pub(super) static OBJECTS: &[Literal] = &[\n{}];\n",
        lines.concat()
    ))
}

/// Without what the server and its controllers add.
fn as_written(kind: &str, object: &Value) -> Value {
    let mut object = object.clone();
    object["apiVersion"] = json!("rbac.authorization.k8s.io/v1");
    object["kind"] = json!(kind);
    for field in ["uid", "resourceVersion", "creationTimestamp", "managedFields"] {
        object["metadata"][field] = Value::Null;
    }
    if object.get("aggregationRule").is_some() {
        object["rules"] = Value::Null;
    }
    object
}

fn literal(value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => format!("Text({text:?})"),
        Value::Array(items) => {
            format!("List(&[{}])", items.iter().map(literal).collect::<Result<Vec<_>>>()?.join(", "))
        }
        Value::Object(fields) => {
            let set = fields.iter().filter(|(_, value)| !value.is_null());
            let pairs = set.map(|(key, value)| Ok(format!("({key:?}, {})", literal(value)?)));
            let mut pairs = pairs.collect::<Result<Vec<_>>>()?;
            pairs.sort();
            format!("Map(&[{}])", pairs.join(", "))
        }
        other => return Err(format!("a role or binding holds {other}, which is no text").into()),
    })
}
