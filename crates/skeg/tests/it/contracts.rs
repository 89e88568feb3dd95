//! The built-in Nickel contracts, and folders of many Nickel files.

use insta::assert_snapshot;
use skeg_model::schema::{RESOURCES, Struct, Type};
use skeg_model::{Map, Value};

use crate::harness::Sandbox;

/// A record with every field, down to where a type contains itself.
fn full(record: &'static Struct, around: &mut Vec<&'static str>) -> Value {
    fn sample(value_type: Type, around: &mut Vec<&'static str>) -> Value {
        match value_type {
            Type::Bool | Type::StructOrBool(_) => true.into(),
            Type::Int32 | Type::Int64 | Type::Float | Type::IntOrString => 1.into(),
            Type::List(items, _) => Value::from_iter([sample(*items, around)]),
            Type::Map { values, .. } => Map::from_iter([("key".into(), sample(*values, around))]).into(),
            Type::Struct(inner) | Type::StructOrList(inner) => full(inner, around),
            _ => "1".into(),
        }
    }
    let fields = if around.contains(&record.name) { &[] } else { record.fields };
    around.push(record.name);
    let value = fields.iter().map(|field| (field.name.into(), sample(field.value_type, around))).collect();
    around.pop();
    Value::Map(value)
}

#[test]
fn every_kind_takes_every_field_both_built_in_and_from_the_written_files() {
    let sandbox = Sandbox::new(&[]);
    assert_eq!(sandbox.run("contracts").status, 0);
    // Under another name they are ordinary files, as they are to an editor.
    std::fs::rename(sandbox.path().join("skeg-k8s"), sandbox.path().join("copy")).unwrap();
    let (mut expected, mut items) = (Vec::new(), Vec::new());
    for (index, resource) in RESOURCES.iter().enumerate() {
        let mut object = full(resource.root, &mut Vec::new());
        let _ = (object.remove("apiVersion"), object.remove("kind"));
        sandbox.write(&format!("{index}.json"), object.to_string());
        let (version, kind) = (resource.api_version(), resource.kind);
        items.push(format!("(import \"{index}.json\") | (import \"FOLDER/{version}/{kind}.ncl\")"));
        (object["apiVersion"], object["kind"]) = (version.as_str().into(), kind.into());
        expected.push(serde_json::to_value(object).unwrap());
    }
    for folder in ["skeg-k8s", "copy"] {
        sandbox.write("all.ncl", format!("[{}]", items.join(",\n").replace("FOLDER", folder)));
        assert_eq!(sandbox.run("render all.ncl -o json").json()["items"].as_array().unwrap(), &expected);
    }
}

#[test]
fn a_slip_is_reported_at_its_line() {
    let web = r#"let Deployment = import "../skeg-k8s/apps/v1/Deployment.ncl" in
{
  metadata.name = "web",
  spec = {
    replicas = "2",
    template.spec.containers = [
      {
        name = "web",
        imagePullPolicy = 'Always,
        imagee = "web:1",
      },
    ],
  },
} | Deployment
"#;
    let sandbox = Sandbox::new(&[
        ("app/web.ncl", web),
        ("app/top.ncl", "{\n  metadata.name = \"a\",\n  dat = {},\n} | (import \"skeg-k8s/v1/ConfigMap.ncl\")"),
        ("app/wrong.ncl", "import \"skeg-k8s/v1/Deployment.ncl\""),
        ("app/skeg-k8s/v1/ConfigMap.ncl", "stale"),
    ]);
    assert_snapshot!(sandbox.run("check app"));
}

#[test]
fn variables_and_findings_pass_through_a_contract() {
    let source =
        "{\n  metadata.name = \"web\",\n  spec.ports = [{ port = 70000 }],\n} | (import \"skeg-k8s/v1/Service.ncl\")";
    let sandbox = Sandbox::new(&[("web.ncl", source)]);
    assert_eq!(sandbox.run("render web.ncl -o json --var metadata.name=a").json()["items"][0]["metadata"]["name"], "a");
    assert_snapshot!(format!("{}{}", sandbox.run("check web.ncl"), sandbox.run("render web.ncl --var nam=a")));
}

#[test]
fn many_files_keep_their_order_and_share_a_fault() {
    let sandbox = Sandbox::new(&[(
        "lib.ncl",
        "fun name => { apiVersion = \"v1\", kind = \"ConfigMap\", metadata = { include name } }",
    )]);
    let names: Vec<_> = (10..50).map(|number| format!("c{number}")).collect();
    for name in &names {
        sandbox.write(&format!("{name}.ncl"), format!("(import \"lib.ncl\") \"{name}\""));
    }
    let list = sandbox.run("render . -o json").json();
    assert!(list["items"].as_array().unwrap().iter().map(|it| it["metadata"]["name"].as_str().unwrap()).eq(&names));
    sandbox.write("lib.ncl", "fun name => 1 + true");
    assert_eq!(sandbox.run("render .").stderr.matches("error[").count(), 1);
}
