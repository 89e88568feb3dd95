//! What only real Kubernetes offers a test: kubectl, and users with fewer rights.

use std::process::Command;

use kube::config::{KubeConfigOptions, Kubeconfig};

use crate::harness::Run;
pub(crate) use crate::releases::cluster::Cluster as Lab;
pub(crate) use crate::releases::manifests::workload;

impl Lab {
    #[track_caller]
    pub(crate) fn kubectl(&self, arguments: &str) -> String {
        let run = self.try_kubectl(arguments);
        assert_eq!(run.status, 0, "kubectl {arguments}: {run}");
        run.stdout
    }

    pub(crate) fn try_kubectl(&self, arguments: &str) -> Run {
        let mut command = Command::new("kubectl");
        command.env("KUBECONFIG", kubeconfig()).args(["--context", "lab", "-n", &self.namespace]);
        Run::of(command.args(arguments.split_whitespace()).current_dir(self.path()), "")
    }

    /// From now on skeg runs as a new account. Each of `rights` is verbs and resources, in this namespace.
    pub(crate) fn act_as(&self, account: &str, rights: &[(&str, &str)]) {
        self.kubectl(&format!("create serviceaccount {account}"));
        for (number, (verbs, resources)) in rights.iter().enumerate() {
            let role = format!("{account}-{number}");
            self.kubectl(&format!("create role {role} --verb={verbs} --resource={resources}"));
            self.kubectl(&format!(
                "create rolebinding {role} --role={role} --serviceaccount={}:{account}",
                self.namespace
            ));
        }
        let user = self.kubectl("config view -o jsonpath={.users[0].name}");
        let token = self.kubectl(&format!("create token {account}"));
        self.write("override", format!("users: [{{name: {user}, user: {{token: {}}}}}]", token.trim()));
    }
}

pub(crate) async fn client() -> kube::Client {
    let options = KubeConfigOptions { context: Some("lab".to_owned()), ..KubeConfigOptions::default() };
    let config = kube::Config::from_custom_kubeconfig(Kubeconfig::read_from(kubeconfig()).unwrap(), &options);
    kube::Client::try_from(config.await.unwrap()).unwrap()
}

pub(crate) fn kubeconfig() -> std::ffi::OsString {
    std::env::var_os("SKEG_TEST_KUBECONFIG").expect("this suite needs a real cluster: run it with lab/test")
}
