use std::io::Write;
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::harness::{Run, Sandbox};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
const ENDLESS: &str = "let rec spin = fun n => if n == 0 then spin 1 else spin 0 in spin 0";

/// An object with more fields, which start on line 4.
fn thing(fields: &str) -> String {
    format!("{{\n  apiVersion = \"v1\",\n  kind = \"Thing\",\n  {fields}\n}}\n")
}

fn render(text: &str, variables: &[&str]) -> Run {
    let sandbox = Sandbox::new(&[("app.ncl", text)]);
    let mut command = sandbox.command("render app.ncl --format json");
    Run::of(command.args(variables.iter().flat_map(|variable| ["--var", variable])), "")
}

fn spec(text: &str, variables: &[&str]) -> Value {
    render(text, variables).json()["items"][0]["spec"].take()
}

fn each(run: &Run, pointer: &str) -> Vec<Value> {
    run.json()["items"].as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn exports_every_kind_of_data() {
    let text = thing(
        r#"spec = { whole = 6 / 2, third = 1 / 3, big = 1e30, tag = 'Large, text = "%{"a"}b", none = null,
           list = [true, [], {}], hidden | not_exported = fun x => x, absent | optional }"#,
    );
    let expected = json!({
        "whole": 3, "third": 1.0 / 3.0, "big": 1e30, "tag": "Large", "text": "ab", "none": null, "list": [true, [], {}]
    });
    assert_eq!(spec(&text, &[]), expected);
}

#[test]
fn finds_objects_in_arrays_and_records() {
    let text = r#"let make = fun name => { apiVersion = "v1", kind = "Thing", metadata = { include name } } in
        { a = [make "one", [null, { b = make "two" }]], config = { size = 1 }, off = [],
          z = { apiVersion = "v1", kind = "List", items = [make "three"] } }"#;
    let run = render(text, &[]);
    assert_eq!(each(&run, "/metadata/name"), ["one", "two", "three"]);
    assert_snapshot!(run.stderr);
}

#[test]
fn a_variable_takes_the_type_of_its_field() {
    let cases = [
        ("x = 1", "x=2.5", json!(2.5)),
        ("x = \"a\"", "x=007", json!("007")),
        ("x = \"a\"", "x=\"%{std.fail_with 1}\" & y", json!("\"%{std.fail_with 1}\" & y")),
        ("x = false", "x=true", json!(true)),
        ("x | [| 'a, 'b |] = 'a", "x=b", json!("b")),
        ("x | [| 'a, 'b |] = 'a", "x='b", json!("b")),
        ("x = [1]", r#"x=["%{a}", {"b": null}]"#, json!(["%{a}", {"b": null}])),
        ("x = { a = 1 }", "x={ b.c = 'd, e = [-1] }", json!({"b": {"c": "d"}, "e": [-1]})),
        ("x = null", "x=3", json!("3")),
        ("x | Number", "x=3", json!(3)),
        ("x | String", "x=3", json!("3")),
        ("x | std.number.PosNat", "x=3", json!(3)),
        ("x | Array Bool", "x=[true]", json!([true])),
        ("x | [| 'a |]", "x=a", json!("a")),
        ("x | priority 99 = 1", "x=2", json!(2)),
        ("x | default = { a = 1, b = a + 1 }", "x.a=5", json!({"a": 5, "b": 6})),
        ("x | force = { a = 1, b = 2 }", "x.a=5", json!({"a": 5, "b": 2})),
        ("x | { a | Number, b | default = 2 }", "x.a=5", json!({"a": 5, "b": 2})),
        (r#"x = { "example.com/a" = 1 }"#, "x.example.com/a=2", json!({"example.com/a": 2})),
    ];
    let fields =
        cases.iter().enumerate().map(|(index, (field, ..))| format!("in{index} | not_exported = {{ {field} }}"));
    let uses = (0..cases.len()).map(|index| format!("in{index}.x")).collect::<Vec<_>>().join(", ");
    let text = thing(&format!("{}, spec = [{uses}]", fields.collect::<Vec<_>>().join(",\n")));
    let variables: Vec<_> =
        cases.iter().enumerate().map(|(index, (_, given, _))| format!("in{index}.{given}")).collect();
    let results = spec(&text, &variables.iter().map(String::as_str).collect::<Vec<_>>());
    for (index, (field, given, expected)) in cases.iter().enumerate() {
        assert_eq!(results[index], *expected, "{field} with {given}");
    }
}

#[test]
fn variables_combine_in_any_order_and_the_last_wins() {
    let text = thing("big | not_exported = false, spec = if big then { extra = 1, size = 9 } else { size = 1 }");
    for variables in [["big=true", "spec.extra=2", "spec.extra=3"], ["spec.extra=2", "spec.extra=3", "big=true"]] {
        assert_eq!(spec(&text, &variables), json!({"extra": 3, "size": 9}));
    }
    assert_eq!(spec(&text, &["spec.size=2", r#"spec={"size": 3}"#]), json!({"size": 3}));
    assert_eq!(spec(&text, &[r#"spec={"size": 3}"#, "spec.size=2"]), json!({"size": 2}));
}

#[test]
fn a_table_sets_only_the_fields_that_it_names() {
    let sandbox = Sandbox::new(&[
        ("app.ncl", &thing("spec = { size = 1, mode = 'a, labels = {}, kept = true }")),
        ("skeg.toml", "[vars]\nspec = { size = 2, mode = 'b', labels.team = 'web' }\n[env.slip.vars]\nspec.sise = 3\n"),
    ]);
    let expected = json!({"size": 2, "mode": "b", "labels": {"team": "web"}, "kept": true});
    assert_eq!(each(&sandbox.run("render --format json"), "/spec"), [expected]);
    assert_snapshot!(sandbox.run("render --env slip"));
}

#[test]
fn a_function_declares_its_variables() {
    let head = "let base = 1 in\nfun { image | String, size ? base + 1, db = { port | Number ? 5432 } } =>\n";
    let text = head.to_owned() + &thing("spec = [image, size, port]");
    assert_eq!(spec(&text, &["image=1"]), json!(["1", 2, 5432]));
    assert_eq!(spec(&text, &["image=a", "size=7", "db.port=1"]), json!(["a", 7, 1]));
    assert_snapshot!("function_lacks_a_variable", render(&text, &[]));
    assert_snapshot!("function_has_no_such_variable", render(&text, &["image=a", "sise=1"]));
    let open = "fun given => ".to_owned() + &thing("spec = given");
    assert_eq!(spec(&open, &["a.b=1", "a.c=2", "d=3"]), json!({"a": {"b": "1", "c": "2"}, "d": "3"}));
}

#[test]
fn refuses_variables_that_do_not_fit() {
    let text = thing("size = 1,\n  on = true,\n  list = [1],\n  map = { a = 1 },\n  fixed | force = 1,");
    let variables = ["size=1 + 1", "on=yes", r#"list=[import "app.ncl"]"#, "map={ a = std.number.pi }", "fixed=2"];
    assert_snapshot!(render(&text, &variables));
}

#[test]
fn a_variable_never_adds_a_field() {
    assert_snapshot!(render(&thing("spec.replicas = 1"), &["spec.replica=2"]));
}

#[test]
fn a_variable_is_held_to_the_contract() {
    assert_snapshot!(render(&thing("mode | [| 'a, 'b |] = 'a"), &["mode=c"]));
}

#[test]
fn reports_the_faults_of_every_file_and_field() {
    let sandbox = Sandbox::new(&[
        ("contract.ncl", &thing("port | Number = \"80\",\n  size | std.number.PosNat = 1 - 1,\n  copy = port,")),
        ("export.ncl", &thing("metadata.name | String,\n  spec = fun x => x,\n  huge = 1e400,")),
        ("field.ncl", &thing("spec = { size = 1 }.sise")),
        ("import.ncl", &thing("spec = import \"absent.yaml\"")),
        ("syntax.ncl", &thing("spec = [1 2,, 3]")),
        ("type.ncl", &thing("spec : Number = true")),
    ]);
    assert_snapshot!(sandbox.run("render ."));
}

#[test]
fn places_are_followed_through_imports_and_contracts() {
    let sandbox = Sandbox::new(&[
        ("app.ncl", "[import \"a.ncl\", import \"b.yaml\", (import \"c.json\") & { apiVersion = \"v1\" }]"),
        ("a.ncl", "{\n  apiVersion = \"v1\",\n  kind = [5],\n} | (import \"schema.ncl\")"),
        ("schema.ncl", "{ apiVersion | String, kind | Dyn, metadata | optional, spec | optional }"),
        ("b.yaml", "apiVersion: v1\nkind: 6\n"),
        ("c.json", "{\n  \"kind\": 7\n}"),
    ]);
    assert_snapshot!(sandbox.run("render app.ncl"));
}

#[test]
fn a_folder_reads_entry_points_only() {
    let sandbox = Sandbox::new(&[
        ("app.ncl", "[import \"lib/part.ncl\"]"),
        ("lib/part.ncl", "(import \"../base.yaml\") & { metadata.name = \"imported\" }"),
        ("base.yaml", "apiVersion: v1\nkind: Thing\n"),
        ("plain.yaml", "apiVersion: v1\nkind: Thing\nmetadata: {name: plain}\n"),
        ("cycle.ncl", &thing("metadata.name = \"cycle\", spec = (import \"cycle.ncl\").kind")),
        (
            "contracts.ncl",
            "{ Port = std.number.Nat, Thing = { apiVersion = \"v1\", kind = \"Thing\", metadata | Dyn } }",
        ),
        ("data.ncl", "{ size = 1 }"),
    ]);
    let run = sandbox.run("render . --format json");
    assert_eq!(each(&run, "/metadata/name"), ["plain", "imported", "cycle"]);
    assert_snapshot!("folder_notes", run.stderr);
    assert_snapshot!("named_file_without_objects", sandbox.run("render data.ncl"));
    sandbox.write("app.ncl", "[import \"lib/part.ncl\", ) ]");
    sandbox.write("base.yaml", "apiVersion: v1\nmetadata: {}\n");
    assert_eq!(sandbox.run("render .").stderr.matches("-->").count(), 1, "imports are known after a syntax error");
}

#[test]
fn a_faulty_import_is_reported_once() {
    let user = thing("spec = import \"lib.ncl\"");
    let sandbox = Sandbox::new(&[("a.ncl", &user), ("b.ncl", &user), ("lib.ncl", "(1 : String)")]);
    let run = sandbox.run("render .");
    assert!(run.stderr.contains("nickel/type") && run.stderr.matches("error[").count() == 1, "{run}");
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let script = "# é\n  spec = [m%\"\n    one\n\n      %{\"two\"}\n  \"%, import \"lib.ncl\", import \"data.yaml\"]";
    let files = [("app.ncl", &*thing(script)), ("lib.ncl", "m%\"\n  é\n  b\n\"%\n"), ("data.yaml", "a: |\n  b\n  c\n")];
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let sandbox = Sandbox::new(&[]);
        for (name, text) in files {
            sandbox.write(name, encode(text));
        }
        let expected = json!(["one\n\n  two", "é\nb", {"a": "b\nc\n"}]);
        assert_eq!(each(&sandbox.run("render . --format json"), "/spec"), [expected]);
    }
}

#[test]
fn a_failing_secret_is_not_shown() {
    let cases = [
        r#"stringData = { password | Number = "hunter2" }"#,
        r#"stringData = { password | Number = "hun%{"ter"}2" }"#,
        r#"stringData = { password = "hunter2", pin | String = 8675309 }"#,
        r#"stringData = { password = "hunter2",, }"#,
    ];
    for fields in cases {
        let run = render(&format!("{{ apiVersion = \"v1\", kind = \"Secret\", {fields} }}"), &[]);
        assert!(run.status == 1 && !run.stderr.contains("hunter2") && !run.stderr.contains("8675309"), "{run}");
    }
}

#[test]
fn an_endless_loop_is_stopped() {
    let sandbox = Sandbox::new(&[("app.ncl", ENDLESS)]);
    let run = |seconds| Run::of(sandbox.command("render .").env("SKEG_NICKEL_TIMEOUT", seconds), "");
    assert_snapshot!("endless_loop", run("0.5"));
    assert_snapshot!("bad_timeout", run("soon"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_memory_bomb_is_stopped_and_the_next_file_is_read() {
    let bomb = "let rec grow = fun text => std.seq text (grow (text ++ text)) in grow \"a\"";
    assert_snapshot!(Sandbox::new(&[("a.ncl", bomb), ("b.ncl", "1 + true")]).run("render ."));
}

#[test]
fn nesting_and_size_are_limited() {
    assert_snapshot!("endless_result", render("let rec tree = { left = tree, right = tree } in tree", &[]));
    let large = "let rec twice = fun n text => if n == 0 then text else twice (n - 1) (text ++ text) in\n\
                 let text = twice 22 \"a\" in std.array.replicate 100 text";
    assert_snapshot!("large_result", render(large, &[]));
    assert_snapshot!("deep_source", render(&("[".repeat(300_000) + &"]".repeat(300_000)), &[]));
}

#[test]
fn the_evaluator_ends_when_its_parent_goes() {
    let sandbox = Sandbox::new(&[("app.ncl", ENDLESS)]);
    let mut child = sandbox.command("--evaluate-nickel").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"{\"Evaluate\": [\"app.ncl\", []]}\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_orchestrator_example_is_sized_by_mode_and_shares_no_claim() {
    for (mode, replicas, has_claim) in
        [("solo", 1, true), ("multiuser", 1, true), ("cicd", 1, false), ("enterprise", 3, false)]
    {
        let mut command = Sandbox::new(&[]).command(&format!("render orchestrator --format json --var mode={mode}"));
        let list = Run::of(command.current_dir(EXAMPLES), "").json();
        let find = |kind: &str| list["items"].as_array().unwrap().iter().find(|item| item["kind"] == kind);
        let spec = &find("Deployment").unwrap()["spec"];
        assert_eq!(spec["replicas"], replicas, "{mode}");
        assert_eq!(find("PersistentVolumeClaim").is_some(), has_claim, "{mode}");
        assert_eq!(spec["strategy"]["type"], if replicas == 1 { "Recreate" } else { "RollingUpdate" }, "{mode}");
    }
    let mut command = Sandbox::new(&[]).command("render orchestrator --var settings.replicas=2");
    assert!(Run::of(command.current_dir(EXAMPLES), "").stderr.contains("shared by several replicas"));
}

#[test]
fn the_orchestrator_example_acts_only_as_the_callers_that_are_listed() {
    for (callers, expected) in [
        ("{}", json!([[null, ["groups"], ["system:authenticated"]]])),
        (
            r#"{"users":["developer"],"groups":["team"]}"#,
            json!([[null, ["users"], ["developer"]], [null, ["groups"], ["team", "system:authenticated"]]]),
        ),
        (
            r#"{"service_accounts":["shop/ci","shop/cron"]}"#,
            json!([
                [null, ["groups"], ["system:authenticated", "system:serviceaccounts", "system:serviceaccounts:shop"]],
                ["shop", ["serviceaccounts"], ["ci", "cron"]],
            ]),
        ),
    ] {
        let arguments = format!("render orchestrator --format json --var mode=cicd --var settings.callers={callers}");
        let list = Run::of(Sandbox::new(&[]).command(&arguments).current_dir(EXAMPLES), "").json();
        let rules = list["items"].as_array().unwrap().iter().flat_map(|role| {
            let rules = role["rules"].as_array().into_iter().flatten().filter(|rule| rule["apiGroups"] == json!([""]));
            rules.map(|rule| json!([role["metadata"]["namespace"], rule["resources"], rule["resourceNames"]]))
        });
        assert_eq!(json!(rules.collect::<Vec<_>>()), expected, "{callers}");
    }
}

#[test]
fn the_gpu_worker_example_never_runs_twice() {
    let mut command = Sandbox::new(&[]).command("render gpu-worker --format json");
    let list = Run::of(command.current_dir(EXAMPLES), "").json();
    let worker =
        list["items"].as_array().unwrap().iter().find(|item| item["metadata"]["name"] == "gpu-worker").unwrap();
    assert_eq!(worker["spec"]["strategy"], json!({"type": "Recreate"}));
}
