//! Charts and overlays, through the real `helm` and `kubectl`.

use std::path::PathBuf;
use std::process::Command;

use crate::harness::Run;
use crate::lab::{Lab, kubeconfig};
use crate::releases::manifests::{job, web, with_metadata};

/// The chart of `helm create` runs nginx, which the lab cannot pull, and has no value for a command.
const VALUES: &str = "image: {repository: busybox, tag: '1.35'}
livenessProbe: {httpGet: null, tcpSocket: {port: http}}
readinessProbe: {httpGet: null, tcpSocket: {port: http}, periodSeconds: 1}
";
const COMMAND: &str = "          command: [sh, -c, 'trap exit TERM; httpd -p 80; sleep 3600 & wait']\n          ports:";

impl Lab {
    fn with_helm(&self, mut command: Command) -> Run {
        let clients = std::env::var_os("SKEG_TEST_CLIENTS").expect("this test needs helm: run it with lab/test");
        let path = std::env::var_os("PATH").unwrap();
        let path = [PathBuf::from(clients).join("bin")].into_iter().chain(std::env::split_paths(&path));
        Run::of(command.env("PATH", std::env::join_paths(path).unwrap()).current_dir(self.path()), "")
    }

    #[track_caller]
    fn helm(&self, arguments: &str) {
        let mut command = Command::new("helm");
        command.args(arguments.split(' ')).args(["--kube-context", "lab", "-n", &self.namespace]);
        command.env("KUBECONFIG", kubeconfig()).env("HOME", self.path());
        self.with_helm(command).says(&["exit 0"]);
    }

    fn on_chart(&self, arguments: &str) -> Run {
        self.with_helm(self.skeg_command(&format!("{arguments} --values values.yaml --release shop")))
    }

    fn with_chart(name: &str) -> Self {
        let lab = Self::new(name, &[("values.yaml", VALUES)]);
        lab.helm("create web");
        let deployment = std::fs::read_to_string(lab.path().join("web/templates/deployment.yaml")).unwrap();
        lab.write("web/templates/deployment.yaml", deployment.replace("          ports:", COMMAND));
        lab
    }

    fn running(&self) -> String {
        self.kubectl("get pods -l app.kubernetes.io/instance=shop -o jsonpath={.items[*].metadata.uid}")
    }
}

#[test]
fn a_chart_is_checked_rehearsed_and_deployed() {
    let lab = Lab::with_chart("chart");
    lab.with_helm(lab.command("check web")).says(&["exit 0", "left out the test hooks", "3 objects: no errors"]);
    let wrong = lab.with_helm(lab.command("check web --var service.type=Nope"));
    wrong.says(&["exit 1", "--> web/templates/service.yaml:8:", "type: {{ .Values.service.type }}"]);
    lab.on_chart("rehearse web").says(&["exit 0", "Deployment/shop-web"]);

    let facts = "{apiVersion: v1, kind: ConfigMap, metadata: {name: facts}, data: {
        a: '{{ .Release.Namespace }} {{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has `apps/v1/Deployment` }}'}}";
    lab.write("web/templates/facts.yaml", facts);
    lab.on_chart("up web --yes --var replicaCount=2").says(&["exit 0"]);
    assert_eq!(lab.get("Deployment/shop-web")["status"]["availableReplicas"], 2);
    let version: serde_json::Value = serde_json::from_str(&lab.kubectl("get --raw /version")).unwrap();
    let expected = format!("{} {} true", lab.namespace, version["gitVersion"].as_str().unwrap());
    assert_eq!(lab.get("ConfigMap/facts")["data"]["a"], expected);

    lab.helm("package web");
    lab.on_chart("plan web-0.1.0.tgz --var replicaCount=2 --exit-code").says(&["exit 0"]);
    lab.on_chart("status web").says(&["exit 0"]);
    lab.write("web/templates/broken.yaml", "a: b\nc: {{ .Values.no.such }}\n");
    lab.on_chart("up web --yes").says(&["exit 1", "--> web/templates/broken.yaml:2:", "nil pointer"]);
    lab.on_chart("down web --yes").says(&["exit 0"]);
    assert!(!lab.has("Deployment/shop-web"));
}

#[test]
fn a_release_of_helm_is_taken_over_without_a_restart() {
    let lab = Lab::with_chart("taken-over");
    let password =
        "{apiVersion: v1, kind: Secret, metadata: {name: password}, data: {a: {{ randAlphaNum 20 | b64enc }} } }";
    lab.write("web/templates/password.yaml", password);
    let deployment = std::fs::read_to_string(lab.path().join("web/templates/deployment.yaml")).unwrap();
    let reads = "  envFrom: [{secretRef: {name: password}}]
          env: [{name: SALT, value: x{{ randAlpha 9 }} }]
          ports:";
    lab.write("web/templates/deployment.yaml", deployment.replace("  ports:", reads));
    let hook = |name, events| {
        let annotations =
            format!("annotations: {{helm.sh/hook: '{events}', helm.sh/hook-delete-policy: hook-succeeded}}");
        with_metadata(&job(name, "done"), &annotations)
    };
    let staying = with_metadata(&job("announce", "done"), "annotations: {helm.sh/hook: 'post-install,post-upgrade'}");
    lab.write("web/templates/hooks.yaml", hook("seed", "post-install") + &hook("migrate", "pre-upgrade") + &staying);
    lab.helm("install shop web --values values.yaml --wait");
    let state =
        || (lab.running(), lab.get("Secret/password")["data"].clone(), lab.get("Deployment/shop-web")["spec"].clone());
    let before = state();

    lab.on_chart("up web --yes").says(&["exit 1", "the Helm release `shop`", "--adopt"]);
    let run = lab.on_chart("up web --yes --adopt");
    run.says(&["exit 0", "only for an install: Job/seed", "warning[helm/unstable]", "adopt Deployment/shop-web"]);
    assert_eq!(state(), before);
    assert!(lab.has("Job/migrate") && !lab.has("Job/seed"));
    lab.on_chart("plan web --exit-code").says(&["exit 0"]);
}

#[test]
fn an_overlay_is_checked_rehearsed_and_deployed() {
    let overlay = "resources: [../../base]
namePrefix: prod-
configMapGenerator: [{name: settings, literals: [MODE=first]}]
secretGenerator: [{name: password, literals: [PASSWORD=swordfish]}]
patches: [{path: web.yaml}]
";
    let patch = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  template:
    spec:
      containers: [{name: main, envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: password}}]}]
";
    let lab = Lab::new(
        "overlay",
        &[
            ("app/base/kustomization.yaml", "resources: [web.yaml]"),
            ("app/base/web.yaml", &web("one").replace("terminationGrace", "terminationsGrace")),
            ("app/overlays/prod/kustomization.yaml", &overlay.replace("name: password", "name: Password")),
            ("app/overlays/prod/web.yaml", &patch.replace("replicas", "replica")),
        ],
    );
    let wrong = lab.run("check app");
    wrong.says(&["exit 1", "--> app/base/web.yaml:9:"]).says(&["--> app/overlays/prod/web.yaml:5:3"]);
    wrong.says(&["--> app/overlays/prod/kustomization.yaml\n"]).omits("swordfish");
    lab.write("app/base/web.yaml", "a: b\n c: d\n");
    lab.run("check app").says(&["exit 1", "error[kustomize/render]", "--> app/base/web.yaml:2:"]);

    lab.write("app/base/web.yaml", web("one"));
    lab.write("app/overlays/prod/web.yaml", patch);
    for mode in ["first", "second"] {
        lab.write("app/overlays/prod/kustomization.yaml", overlay.replace("first", mode));
        lab.run("check app/overlays/prod").says(&["exit 0", "3 objects: no errors"]);
        lab.succeeds("rehearse app/overlays/prod").says(&["Deployment/prod-web"]);
        lab.succeeds("up app/overlays/prod --release shop --yes");
        let deployment = lab.get("Deployment/prod-web");
        let settings = &deployment["spec"]["template"]["spec"]["containers"][0]["envFrom"][0]["configMapRef"]["name"];
        assert_eq!(lab.get(&format!("ConfigMap/{}", settings.as_str().unwrap()))["data"]["MODE"], mode);
        assert_eq!(deployment["status"]["availableReplicas"], 2);
        assert!(!deployment.to_string().contains("config.kubernetes.io"));
    }
    assert_eq!(lab.kubectl("get configmaps -o name").matches("prod-settings").count(), 1);
}
