//! Releases among what only the lab has: webhooks, access control, kubectl, and socat for a terminal.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::lab::{Lab, kubeconfig};
use crate::releases::cluster::{PLAN, ROLLBACK, UP};
use crate::releases::manifests::{config, crashing, failing_job, marked, secret, server, web};

/// On the API server's own loopback.
const WEBHOOK_PORT: u16 = 9443;
const ALL: &str = "get,list,watch,create,patch,delete";
const READ: &str = "get,list,watch";

/// A webhook that admits everything but the name `denied`. It borrows the API server's certificate.
struct Webhook(Child);

impl Webhook {
    fn start(lab: &Lab, folder: &Path) -> Self {
        let socket = lab.path().join("webhook.sock");
        let listener = UnixListener::bind(&socket).unwrap();
        std::thread::spawn(move || listener.incoming().flatten().take(100).for_each(Self::answer));
        let pid = std::fs::read_to_string(folder.join("pid")).unwrap();
        let mut relay = Command::new("nsenter");
        relay.args(["--target", pid.trim(), "--net", "socat"]).current_dir(folder);
        relay.arg(format!(
            "OPENSSL-LISTEN:{WEBHOOK_PORT},bind=127.0.0.1,reuseaddr,fork,verify=0,cert=tls.crt,key=tls.key"
        ));
        Self(relay.arg(format!("UNIX:{}", socket.display())).stderr(Stdio::null()).spawn().unwrap())
    }

    fn answer(mut stream: impl Read + Write) {
        let mut reader = BufReader::new(&mut stream);
        reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
        let Some(Ok(mut review)) = serde_json::Deserializer::from_reader(reader).into_iter::<Value>().next() else {
            return;
        };
        let request = review["request"].take();
        review["response"] = json!({"uid": request["uid"], "allowed": request["name"] != "denied", "status": {"message": "not that one"}});
        let body = review.to_string();
        let head = format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
        _ = write!(stream, "HTTP/1.1 200 OK\r\n{head}\r\n\r\n{body}");
    }
}

impl Drop for Webhook {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn a_webhook_that_does_not_answer_yet_is_retried_and_a_denial_never() {
    let lab = Lab::new("webhook", &[]);
    let folder = Path::new(&kubeconfig()).parent().unwrap().to_owned();
    let (name, authority) = (&lab.namespace, BASE64_STANDARD.encode(std::fs::read(folder.join("ca.crt")).unwrap()));
    lab.write(
        "hook.yaml",
        format!(
            "{{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {{name: {name}}},
            webhooks: [{{name: late.example.com, admissionReviewVersions: [v1], sideEffects: None,
              clientConfig: {{url: 'https://127.0.0.1:{WEBHOOK_PORT}', caBundle: {authority}}},
              namespaceSelector: {{matchLabels: {{kubernetes.io/metadata.name: {name}}}}},
              rules: [{{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}}]}}]}}"
        ),
    );
    lab.succeeds("up hook.yaml --yes");
    lab.await_that(|it| it.try_kubectl("create configmap probe --dry-run=server").status != 0);
    lab.with(&[&config("settings", "")]).succeeds(PLAN).says(&["a webhook does not answer yet"]);

    let mut up = lab.skeg_command(&format!("{UP} --timeout 90s")).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(up.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("retrying")));
    let _webhook = Webhook::start(&lab, &folder);
    let rest: Vec<_> = lines.collect();
    assert!(up.wait().unwrap().success() && lab.has("ConfigMap/settings"), "{rest:#?}");

    lab.with(&[&config("denied", "")]).fails(UP, &["error[api/denied]", "not that one"]).omits("retrying");
    // Here the plan cannot tell, so it is the write that is denied.
    let later = marked(&config("denied", ""), "depends-on", "ConfigMap/settings");
    lab.with(&[&config("settings", ""), &later]).fails(UP, &["Not rolled back: nothing was changed"]);
    lab.with(&[&config("settings", "mode: b"), &later])
        .fails(UP, &["error[api/denied]", "Rolled back"])
        .omits("retrying");
    lab.succeeds("down hook.yaml --yes");
}

#[test]
fn objects_made_by_the_real_kubectl_lose_the_fields_that_are_removed() {
    let lab = Lab::new("real-kubectl", &[]);
    lab.with(&[&web("one"), &config("settings", "kept: a, dropped: b")]).kubectl("apply -f app.yaml");
    lab.kubectl("rollout status deployment/web");
    let pods = lab.pods("web");
    lab.deploy(&[&web("one"), &config("settings", "kept: c")]).says(&["- data.dropped", "taken over from kubectl"]);
    assert_eq!((lab.get("ConfigMap/settings")["data"].take(), lab.pods("web")), (json!({"kept": "c"}), pods));
    lab.is_settled();
}

#[test]
fn a_release_works_with_rights_in_one_namespace() {
    let lab = Lab::new("one-namespace", &[]);
    lab.act_as(
        "dev",
        &[(ALL, "deployments,jobs,configmaps,secrets,leases"), (READ, "pods,pods/log,replicasets,events")],
    );
    lab.deploy(&[&web("one"), &config("old", "")]).omits("warning");
    lab.deploy(&[&web("one"), &config("new", "")]).says(&["Deleted ConfigMap/old"]).omits("warning");
    lab.with(&[&web("one"), &failing_job("smoke")]).fails(UP, &["Rolled back"]).omits("forbidden");
    lab.succeeds("history --release shop").says(&[&format!("as system:serviceaccount:{}:dev", lab.namespace)]);
    for command in [ROLLBACK, "status --release shop", "logs --release shop", "down --release shop --yes"] {
        lab.succeeds(command).omits("warning");
    }
}

#[test]
fn rights_in_one_namespace_still_show_what_would_stall() {
    let lab = Lab::new("blind-rehearsal", &[]);
    lab.act_as("dev", &[(ALL, "deployments,secrets,leases"), (READ, "pods,replicasets,events")]);
    lab.with(&[&server(
        "Deployment",
        "web",
        "one",
        "envFrom: [{secretRef: {name: absent}}],",
        "nodeSelector: {pool: a},",
    )]);
    lab.succeeds(PLAN).says(&["skeg may not read every", "secret \"absent\" not found"]).omits("cannot be scheduled");
}

#[test]
fn a_stuck_pod_that_may_not_be_deleted_ends_the_run() {
    let lab = Lab::new("stays-stuck", &[]);
    let set = server("StatefulSet", "db", "one", "", "");
    lab.deploy(&[&set]);
    lab.with(&[&crashing(&set)]).fails(&format!("{UP} --keep-failed"), &["error[rollout/crash-loop]"]);
    lab.act_as("dev", &[(ALL, "statefulsets,secrets,leases"), (READ, "pods,pods/log,events")]);
    lab.fails(ROLLBACK, &["a pod of an abandoned revision", "db-0"]);
}

#[test]
fn a_name_that_no_image_can_have_ends_the_run() {
    let lab = Lab::new("image-name", &[]);
    lab.deploy(&[&web("one")]);
    let unfilled = web("one").replace("busybox:1.35", "busybox:V!");
    lab.with(&[&unfilled]).fails(UP, &["error[image/invalid]", "Rolled back"]).omits("rollout/timeout");
}

#[test]
fn a_plan_finds_missing_permissions_before_any_write() {
    let lab = Lab::new("permissions", &[]);
    lab.deploy(&[&config("old", "")]);
    lab.act_as("dev", &[("get,list,watch,create,patch", "configmaps,leases"), (READ, "secrets,deployments")]);
    let before = lab.contents();
    lab.with(&[&config("new", ""), &web("one")]);
    for command in [PLAN, UP] {
        let lacks = [
            "cannot patch resource \"deployments\"",
            "cannot delete resource \"configmaps\"",
            "create or delete or patch secrets",
            "not delete leases",
        ];
        lab.fails(command, &lacks).says(&["api/forbidden", "administrator"]);
    }
    lab.with(&[&config("new", ""), &secret("db", "")])
        .fails("up app.yaml --yes", &["cannot patch resource \"secrets\""]);
    assert_eq!(lab.contents(), before);
    lab.with(&[&config("new", "")]).succeeds("up app.yaml --yes");
}

#[test]
fn up_asks_again_if_the_cluster_changes_under_its_plan() {
    let lab = Lab::new("asking", &[]);
    lab.deploy(&[&config("settings", "mode: a")]);
    let skeg = lab.with(&[&config("settings", "mode: b")]).skeg_command("up app.yaml --release shop");
    let words: Vec<_> =
        [skeg.get_program()].into_iter().chain(skeg.get_args()).map(|it| it.to_str().unwrap()).collect();
    let mut terminal = Command::new("socat");
    terminal.args(["-", &format!("EXEC:{},pty,stderr", words.join(" "))]).current_dir(lab.path());
    terminal.env("KUBECONFIG", kubeconfig()).env("NO_COLOR", "1").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut terminal = terminal.spawn().unwrap();
    let (mut keys, mut screen) = (terminal.stdin.take().unwrap(), BufReader::new(terminal.stdout.take().unwrap()));
    let mut read_past = |end: &str| {
        let mut shown = Vec::new();
        while !shown.ends_with(end.as_bytes()) {
            let count = screen.read_until(*end.as_bytes().last().unwrap(), &mut shown).unwrap();
            assert!(count > 0, "no `{end}` in {}", String::from_utf8_lossy(&shown));
        }
        String::from_utf8(shown).unwrap()
    };

    assert!(read_past("[y/N]").contains(r#""a" -> "b""#));
    lab.patch("kubectl-edit", "ConfigMap/settings", &json!({"data": {"mode": "hotfix"}}));
    keys.write_all(b"y\n").unwrap();
    assert!(read_past("[y/N]").contains(r#""hotfix" -> "b""#));
    keys.write_all(b"n\n").unwrap();
    terminal.wait().unwrap();
    assert_eq!(lab.get("ConfigMap/settings")["data"]["mode"], "hotfix");
}
