//! Walks the provider's whole schema: each attribute can be read, and changes the object unless it is listed here.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde_json::Value;

use super::{initialise, tofu};
use crate::harness::Sandbox;

/// The ends of the paths of the attributes that change no field.
#[rustfmt::skip]
const WITHOUT_A_FIELD: [&str; 20] = [
    // They say what to wait for.
    "target_state", "wait_for_completion", "wait_for_load_balancer", "wait_for_rollout",
    "wait_for_service_account_token", "wait_until_bound", "timeouts.create", "timeouts.update",
    // skeg has no use for them.
    "binary_data_wo_revision", "data_wo_revision", "timeouts.delete", "timeouts.read",
    "wait_for_default_service_account",
    // The provider sends nothing for them either.
    "autoscaler_v2.spec.target_cpu_utilization_percentage", "admission_policy_v1.metadata.namespace",
    "volume.azure_file.secret_namespace", "volume.ceph_fs.secret_ref.namespace",
    "volume.flex_volume.secret_ref.namespace", "volume.local.path", "volume.rbd.secret_ref.namespace",
];

/// Attributes that count only beside another.
const COMPANIONS: [(&str, &str); 8] = [
    ("allocate_load_balancer_node_ports", "type = \"LoadBalancer\""),
    ("backoff_limit_per_index", "completion_mode = \"Indexed\""),
    ("load_balancer_class", "type = \"LoadBalancer\""),
    ("localhost_profile", "type = \"Localhost\""),
    ("max_failed_indexes", "completion_mode = \"Indexed\""),
    ("target.average_utilization", "type = \"Utilization\""),
    ("target.average_value", "type = \"AverageValue\""),
    ("target.value", "type = \"Value\""),
];

/// One attribute of one resource type.
struct Probe<'a> {
    resource: &'a str,
    /// The blocks around it.
    around: Vec<Nesting<'a>>,
    name: &'a str,
    schema: &'a Value,
}

#[derive(Clone, Copy)]
struct Nesting<'a> {
    name: &'a str,
    is_block: bool,
    is_list: bool,
}

#[test]
fn has_no_attribute_that_skeg_overlooks() {
    let sandbox = Sandbox::new(&[]);
    initialise(&sandbox);
    let schemas = tofu(&sandbox, &["providers", "schema", "-json"]).json();
    let resources = &schemas["provider_schemas"]["lab.example/hashicorp/kubernetes"]["resource_schemas"];
    let mut probes = Vec::new();
    for (resource, schema) in entries(resources).filter(|(resource, _)| is_read(resource)) {
        collect(resource, &schema["block"], &mut Vec::new(), &mut probes);
    }
    // With these blocks it writes an API version that is gone.
    let beta = ["metric", "behavior"].map(|block| format!("kubernetes_horizontal_pod_autoscaler.spec.{block}."));
    probes.retain(|probe| !beta.iter().any(|block| probe.path().starts_with(block)));
    assert!(probes.len() > 5000, "{}", probes.len());

    let mut module: String = probes.iter().enumerate().map(|(number, probe)| probe.block(number)).collect();
    let references: String = probes.iter().enumerate().map(|(number, probe)| probe.reference(number)).collect();
    _ = writeln!(module, "resource \"kubernetes_namespace\" \"reader\" {{");
    _ = writeln!(module, "metadata {{ name = length([\n{references}]) }}\n}}");
    let run = Sandbox::new(&[("main.tf", &module)]).run("render . --format json");
    assert_eq!(run.status, 0, "{}", run.stderr);

    let mut objects = BTreeMap::new();
    for object in run.json()["items"].as_array_mut().unwrap() {
        objects.insert(object["metadata"]["name"].take().as_str().unwrap().to_owned(), object.take());
    }
    let is_idle = |number: usize| objects[&format!("p{number}-a")] == objects[&format!("p{number}-b")];
    let settable = probes.iter().enumerate().filter(|(_, probe)| probe.is_settable());
    let is_listed = |probe: &Probe<'_>| WITHOUT_A_FIELD.iter().any(|end| probe.path().ends_with(end));
    let wrong = settable.filter(|(number, probe)| is_idle(*number) != is_listed(probe));
    assert_eq!(wrong.map(|(_, probe)| probe.path()).collect::<BTreeSet<_>>(), BTreeSet::new());
}

/// Each resource type is read, or is named by skeg and by its manual as one that is not.
fn is_read(resource: &str) -> bool {
    let manual = include_str!("../../../../../docs/terraform-resources.md");
    let said = Sandbox::new(&[("main.tf", &format!("resource \"{resource}\" \"it\" {{}}"))]).run("render .").stderr;
    let is_read = !said.contains("Kubernetes removed") && !said.contains("left to Terraform");
    assert!(is_read || manual.contains(&format!("`{resource}`")), "the manual does not name {resource}");
    is_read && resource != "kubernetes_manifest"
}

fn collect<'a>(resource: &'a str, block: &'a Value, around: &mut Vec<Nesting<'a>>, probes: &mut Vec<Probe<'a>>) {
    for (name, schema) in entries(&block["attributes"]).chain(entries(&block["block_types"])) {
        let is_block = schema.get("block").is_some();
        let Some(inner) = schema.get("block").or(schema.get("nested_type")) else {
            probes.push(Probe { resource, around: around.clone(), name, schema });
            continue;
        };
        let is_list = if is_block { schema } else { inner }["nesting_mode"] != "single";
        around.push(Nesting { name, is_block, is_list });
        collect(resource, inner, around, probes);
        around.pop();
    }
}

impl Probe<'_> {
    fn path(&self) -> String {
        let names = self.around.iter().map(|it| it.name);
        [self.resource].into_iter().chain(names).chain([self.name]).collect::<Vec<_>>().join(".")
    }

    /// The object's name is what tells the probes apart. The others are the server's, whatever a schema says.
    fn is_settable(&self) -> bool {
        let is_identity = ["metadata.name", "id", "metadata.uid", "metadata.generation", "metadata.resource_version"]
            .iter()
            .any(|name| self.path() == format!("{}.{name}", self.resource));
        !is_identity && (self.schema["optional"] == true || self.schema["required"] == true)
    }

    /// Two instances, in which the attribute differs.
    fn block(&self, number: usize) -> String {
        let path = self.path();
        let [a, b] = [1, 2].map(|it| {
            if path.contains(".timeouts.") { format!("\"{it}m\"") } else { sample(&self.schema["type"], it) }
        });
        let mut body = if self.is_settable() { format!("{} = each.value\n", self.name) } else { String::new() };
        body.extend(COMPANIONS.iter().filter(|(end, _)| path.ends_with(end)).map(|(_, line)| format!("{line}\n")));
        let name = format!("name = \"p{number}-${{each.key}}\"\n");
        let is_in_metadata = self.around.first().is_some_and(|outer| outer.name == "metadata");
        if is_in_metadata {
            body += &name;
        }
        body = self.around.iter().rev().fold(body, |body, nesting| nesting.around(&body));
        if !is_in_metadata {
            let is_block = !self.resource.contains("admission_policy");
            body += &Nesting { name: "metadata", is_block, is_list: false }.around(&name);
        }
        format!("resource \"{}\" \"p{number}\" {{\nfor_each = {{ a = {a}, b = {b} }}\n{body}}}\n", self.resource)
    }

    fn reference(&self, number: usize) -> String {
        if self.around.first().is_some_and(|outer| outer.name == "timeouts") {
            return String::new();
        }
        let steps = self.around.iter().flat_map(|it| [it.name, if it.is_list { "[0]." } else { "." }]);
        format!("{}.p{number}[\"a\"].{}{},\n", self.resource, steps.collect::<String>(), self.name)
    }
}

impl Nesting<'_> {
    fn around(&self, body: &str) -> String {
        match (self.is_block, self.is_list) {
            (true, _) => format!("{} {{\n{body}}}\n", self.name),
            (false, false) => format!("{} = {{\n{body}}}\n", self.name),
            (false, true) => format!("{} = [{{\n{body}}}]\n", self.name),
        }
    }
}

/// Its strings can be read as numbers and as file modes too.
fn sample(ty: &Value, which: u8) -> String {
    match ty.as_str().or(ty[0].as_str()).unwrap() {
        "bool" => (which == 1).to_string(),
        "number" => which.to_string(),
        "string" => format!("\"0{which}\""),
        "map" => format!("{{ key = {} }}", sample(&ty[1], which)),
        "list" | "set" => format!("[{}]", sample(&ty[1], which)),
        _ => "null".to_owned(),
    }
}

fn entries(map: &Value) -> impl Iterator<Item = (&str, &Value)> {
    map.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}
