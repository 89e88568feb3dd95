use insta::assert_snapshot;

use crate::harness::{Run, Sandbox};

const HEAD: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n";

fn render(text: &str) -> Run {
    Sandbox::new(&[("app.yaml", text)]).run("render app.yaml")
}

#[test]
fn renders_documents_lists_and_merges() {
    assert_snapshot!(render(
        r#"---
# only a comment
--- # the first
kind: Thing
apiVersion: example.com/v1
metadata: {name: a}
spec:
  base: &base {mode: 0744, enabled: yes}
  derived: {<<: *base, mode: "0744"}
  script: |
    one
    two
---
apiVersion: v1
kind: ConfigMapList
items: [{metadata: {name: b}}]
"#
    ));
}

#[test]
fn reads_json_streams_from_standard_input() {
    let text = r#"{"apiVersion":"v1","kind":"Pod","spec":{"a":1.0}} {"apiVersion":"v1","kind":"Node"}"#;
    let run = Run::of(&mut Sandbox::new(&[]).command("render - --format json"), text);
    assert_eq!(run.json()["items"][0]["spec"]["a"].as_i64(), Some(1));
    assert_eq!(run.json()["items"][1]["kind"], "Node");
}

#[test]
fn reports_the_faults_of_every_document_together() {
    let documents = [
        "data:\n  a: 1\n  b: 2\n  a: 3\n",
        "volumes:\n- name: token\n  secret:\n    secretName: token\n  - mountPath: /token\n",
        "data:\n  url: see: this\n",
        "data:\n\ta: b\n",
        "data:\n  a: b\n c: d\n",
        "data:\n  a: *missing\n",
        "data:\n  a: @host\n",
        "data:\n  a: \"C:\\work\"\n",
        "data:\n  a: {{ .Values.a }}\n",
        "data:\n  a: .inf\n  ~: b\n",
        "data: {a: b\n",
        "...\ndata: {}\n",
        "--- data: {}\n",
    ];
    assert_snapshot!(render(&documents.map(|rest| format!("{HEAD}{rest}")).join("---\n")));
}

#[test]
fn refuses_what_is_not_an_object() {
    assert_snapshot!(render(
        "kind: Pod\n---\napiVersion: 1\nkind: Pod\n---\n- a\n---\napiVersion: a/b/c\nkind: Pod\n---\n\
         apiVersion: v1\nkind: List\nitems: [text]\n"
    ));
}

#[test]
fn refuses_documents_past_the_limits() {
    let levels = (1..20).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect::<Vec<_>>().concat();
    let nested = format!("a: {}{}\n", "[".repeat(120), "]".repeat(120));
    assert_snapshot!(render(&format!("{HEAD}a0: &a0 text\n{levels}---\n{HEAD}{nested}")));
}

#[test]
fn reads_a_file_however_it_was_saved() {
    let text = format!("{HEAD}data:\n  text: |\n    é\n    b\n---\n{HEAD}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let clean = render(&text).stdout;
    for (name, bytes) in [
        ("crlf.yaml", text.replace('\n', "\r\n").into_bytes()),
        ("mark.yaml", format!("\u{feff}{text}").into_bytes()),
        ("little.yaml", utf16(u16::to_le_bytes)),
        ("big.yaml", utf16(u16::to_be_bytes)),
        ("CAPITALS.YML", format!("\n---\n---\n{text}---\n\n").into_bytes()),
    ] {
        let sandbox = Sandbox::new(&[]);
        sandbox.write(name, bytes);
        assert_eq!(sandbox.run("render .").stdout, clean, "{name}");
    }
}

#[test]
fn names_the_cause_when_a_file_is_not_text() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("latin.yaml", [HEAD.as_bytes(), b"data: {name: caf\xe9}\n"].concat());
    sandbox.write("wide.yaml", HEAD.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_snapshot!(sandbox.run("render . absent.yaml"));
}

#[test]
fn shows_no_secret_beside_a_fault() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n";
    let run = render(&format!(
        "{secret}  token: planted-one\n  token: planted-two\n---\n{secret}  token: planted: three\n---\n\
         {secret}  key: |\n      planted-four\n    planted-five\n---\n{secret}  a: planted-six\n---\n\
         {HEAD}data: {{a: planted-six, a: b}}\n"
    ));
    assert!(!run.stderr.contains("planted"), "{run}");
    assert_snapshot!(run);
}

#[test]
fn source_text_cannot_command_the_terminal() {
    let run = render(&format!("{HEAD}data: {{\"\\e[2J\": a, \"\\e[2J\": b}} # \u{9b}2J\n"));
    assert!(run.status == 1 && !run.stderr.contains(['\u{1b}', '\u{9b}']), "{run}");
}
