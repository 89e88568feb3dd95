//! Choosing a cluster and failing to reach it. What happens on one is in the `kubernetes` suite.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::harness::{Run, Sandbox};

const MANIFEST: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}";

fn kubeconfig(context: &str, server: &str, user: &str) -> String {
    format!(
        "current-context: {context}\ncontexts: [{{name: {context}, context: {{cluster: {context}, user: {context}}}}}]\n\
         clusters: [{{name: {context}, cluster: {{server: '{server}', insecure-skip-tls-verify: true}}}}]\n\
         users: [{{name: {context}, user: {user}}}]\n"
    )
}

/// An address on which every request gets `response`. With none, each connection is closed at once.
fn serve(response: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut connection in listener.incoming().flatten().take(20) {
            _ = BufReader::new(&connection).fill_buf();
            _ = connection.write_all(response.as_bytes());
        }
    });
    address
}

fn up(server: &str, user: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new(&[("app.yaml", MANIFEST), (".kube/config", &kubeconfig("prod", server, user))]);
    let address = server.split_once("//").unwrap().1;
    let transcript = sandbox.run("up app.yaml --context prod --yes").to_string().replace(address, "ADDRESS");
    (sandbox, transcript)
}

#[test]
fn never_assumes_the_current_context() {
    let server = format!("http://{}", serve(""));
    let [one, two] = ["prod", "staging"].map(|context| kubeconfig(context, &server, "{}"));
    let sandbox = Sandbox::new(&[("app.yaml", MANIFEST), ("one", &one), ("two", &two)]);
    let run = |arguments| Run::of(sandbox.command(arguments).env("KUBECONFIG", "one:absent:two"), "").to_string();
    insta::assert_snapshot!(
        ["plan app.yaml", "down app.yaml --context prdo", "status app.yaml --kubeconfig one"].map(run).concat()
    );
}

#[test]
fn says_what_to_do_when_the_cluster_cannot_be_used() {
    let unauthorized = "HTTP/1.1 401 Unauthorized\r\nConnection: close\r\n\r\n{\"message\": \"Unauthorized\"}";
    let plugin =
        |script| format!("{{exec: {{apiVersion: v1, interactiveMode: Never, command: sh, args: [-c, '{script}']}}}}");
    let cases = [
        ("http", "", "{}".to_owned()),
        ("https", unauthorized, "{}".to_owned()),
        ("http", unauthorized, "{token: expired-token}".to_owned()),
        ("http", unauthorized, plugin("echo half-a-token; echo session expired >&2; exit 4")),
        ("http", "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n<html>", "{}".to_owned()),
    ];
    let transcripts = cases.map(|(scheme, response, user)| up(&format!("{scheme}://{}", serve(response)), &user).1);
    insta::assert_snapshot!(transcripts.concat());
}

#[test]
fn runs_a_credential_plugin_once() {
    let credential = r#"{\"status\": {\"token\": \"t\"}}"#;
    let user =
        format!("{{exec: {{apiVersion: v1, command: sh, args: [-c, 'echo ran >>runs; echo \"{credential}\"']}}}}");
    let (sandbox, transcript) = up(&format!("http://{}", serve("")), &user);
    assert!(transcript.contains("cluster/unreachable"), "{transcript}");
    assert_eq!(std::fs::read_to_string(sandbox.path().join("runs")).unwrap(), "ran\n");
}

#[test]
fn goes_through_the_proxy_of_the_kubeconfig_and_never_shows_its_password() {
    let server = format!("http://{}", serve("HTTP/1.1 401 Unauthorized\r\nConnection: close\r\n\r\n"));
    let proxy = serve("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    for (scheme, phrase) in [("http", "proxy authorization required"), ("ftp", "must start with http://")] {
        let setting = format!("proxy-url: '{scheme}://me:hunter2@{proxy}', insecure");
        let config = kubeconfig("prod", &server, "{}").replace("insecure", &setting);
        let sandbox = Sandbox::new(&[("app.yaml", MANIFEST), (".kube/config", &config)]);
        let run = Run::of(sandbox.command("status app.yaml --context prod").env("NO_PROXY", "127.0.0.1"), "");
        assert!(run.stderr.contains(phrase) && !run.stderr.contains("hunter2"), "{run}");
    }
}

#[cfg(unix)]
#[test]
fn no_proxy_may_have_empty_entries() {
    let server = format!("http://{}", serve("HTTP/1.1 401 Unauthorized\r\nConnection: close\r\n\r\n"));
    let sandbox = Sandbox::new(&[("app.yaml", MANIFEST), (".kube/config", &kubeconfig("prod", &server, "{}"))]);
    for variable in [("NO_PROXY", ","), ("NO_PROXY", " "), ("no_proxy", ",a.test, ,b.test,")] {
        let mut command = sandbox.command("status app.yaml --context prod");
        let run = Run::of(command.envs([("HTTPS_PROXY", server.as_str()), variable]), "");
        assert!(run.stderr.contains("cluster/unauthorized"), "{run}");
    }
}

#[test]
fn a_token_file_may_end_with_a_line_end() {
    let server = format!("http://{}", serve("HTTP/1.1 401 Unauthorized\r\nConnection: close\r\n\r\n"));
    let config = kubeconfig("prod", &server, "{tokenFile: token}");
    let sandbox = Sandbox::new(&[("app.yaml", MANIFEST), (".kube/config", &config), (".kube/token", "expired\n")]);
    let run = sandbox.run("status app.yaml --context prod");
    assert!(run.stderr.contains("cluster/unauthorized"), "{run}");
}

#[test]
fn names_a_missing_plugin_and_says_where_to_get_it() {
    let user = "{exec: {apiVersion: v1, command: absent-plugin, installHint: ask the platform team}}";
    let (_, transcript) = up(&format!("http://{}", serve("")), user);
    assert!(transcript.contains("`absent-plugin`") && transcript.contains("ask the platform team"), "{transcript}");
}
