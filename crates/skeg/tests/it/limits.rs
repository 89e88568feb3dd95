//! Input past the limits of a whole run, and syntax errors whose cause does not show.

use crate::harness::Sandbox;
use crate::rehearse::{WEB, Web, deploy};

const HEAD: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n";

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, words: &str) {
    let run = sandbox.run(arguments);
    assert!(run.status == 1 && run.stdout.is_empty() && run.stderr.contains(words), "{:.2000}", run.to_string());
}

/// A text of this length, and aliases of it. They stand in a key, which is counted but never copied out.
fn aliased(length: usize, times: usize) -> String {
    format!("{HEAD}a: &a {}\n? [{}]\n: b\n---\n", "x".repeat(length), "*a, ".repeat(times))
}

#[test]
fn files_are_limited_together() {
    let sandbox = Sandbox::new(&[("a.yaml", HEAD)]);
    std::fs::File::create(sandbox.path().join("b.yaml")).unwrap().set_len(256 << 20).unwrap();
    sandbox.write("large/skeg.toml", " ".repeat(5 << 20));
    assert_refused(&sandbox, "render large", "skeg.toml is larger than 4 MiB");
    assert_refused(&sandbox, "render a.yaml b.yaml", "with b.yaml, the files of this run are larger than 256 MiB");
}

#[test]
fn aliases_are_limited_in_one_document_and_over_many_files() {
    let sandbox = Sandbox::new(&[("one.yaml", &aliased(700_000, 99))]);
    assert_refused(&sandbox, "render one.yaml", "this document comes to more than 64 MiB");
    for file in 0..10 {
        sandbox.write(&format!("many/{file}.yaml"), aliased(10_000, 90).repeat(30));
    }
    assert_refused(&sandbox, "render many", "the YAML and JSON come to more than 256 MiB");
}

#[test]
fn documents_objects_and_errors_are_counted() {
    let list = format!(r#"{{"apiVersion": "v1", "kind": "PodList", "items": [{}{{}}]}}"#, "{},".repeat(250_000));
    for (text, words) in [
        ("{}".repeat(250_001), "more than 250000 documents"),
        (list, "more than 250000 objects"),
        ("text\n---\n".repeat(1020), "20 more errors are not shown"),
    ] {
        assert_refused(&Sandbox::new(&[("a.yaml", &text)]), "render a.yaml", words);
    }
}

#[test]
fn one_object_has_a_hundred_findings_at_most() {
    let sandbox =
        Sandbox::new(&[("a.yaml", &HEAD.replace("a}", &format!("a, finalizers: [{}]}}", "0, ".repeat(500))))]);
    assert_refused(&sandbox, "check a.yaml", "found 100 errors");
}

#[test]
fn a_rehearsal_of_too_many_pods_is_refused_before_it_starts() {
    let huge = Web { spec: &["replicas: 2000000000"], ..WEB }.version(1);
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: web}, spec: {completions: 50001, \
               template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}";
    let node = "{apiVersion: v1, kind: Node, metadata: {name: a}}\n";
    for sandbox in [deploy(&huge, node), deploy(job, node), deploy(&WEB.version(2), &format!("{node}{huge}"))] {
        assert_refused(
            &sandbox,
            "rehearse web.yaml --cluster cluster.yaml",
            "web, and a rehearsal makes at most 50000",
        );
    }
}

#[test]
fn names_what_came_with_pasted_text() {
    for (name, text, words) in [
        ("a.yaml", format!("```yaml\n{HEAD}```\n"), "Markdown"),
        ("a.yaml", HEAD.replace("kind: ", "kind:\u{a0}"), "no-break space"),
        ("a.json", "// A note\n{\n  \"kind\": \"Pod\"\n}\n".to_owned(), "starts no comment"),
        ("a.tf", "locals {\n  a = “b”\n}\n".to_owned(), "curly"),
        ("a.tf", "# A note\rlocals {\r}\r".to_owned(), "save it with line feeds"),
        ("skeg.toml", "release =\u{a0}\"shop\"\n".to_owned(), "no-break space"),
    ] {
        assert_refused(&Sandbox::new(&[(name, &text)]), &format!("render {name}"), words);
    }
}
