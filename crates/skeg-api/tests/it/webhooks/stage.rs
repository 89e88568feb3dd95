//! Webhook servers on loopback, behind a Service.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use http::{Request, Response};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use serde_json::{Value as Json, json};
use tokio::sync::{mpsc, oneshot};
use tokio_rustls::rustls::{ServerConfig, crypto};

use super::MAPS;
use crate::machine::{PODS, Rig, listen};

const CONFIGURATIONS: &str = "/apis/admissionregistration.k8s.io/v1";
const PATIENCE: Duration = Duration::from_secs(20);

/// The test plays every webhook, so a call that it does not expect stops the write that made it.
pub(super) struct Stage {
    pub rig: Rig,
    /// For a webhook whose server has a certificate from this authority, and for one whose server is the authority.
    pub configs: [Json; 2],
    pub calls: tokio::sync::Mutex<mpsc::UnboundedReceiver<Call>>,
}

pub(super) struct Call {
    pub path: String,
    pub request: Json,
    reply: oneshot::Sender<Json>,
}

impl Stage {
    /// The Service `hook` leads to both servers.
    pub(super) async fn new() -> Self {
        let (rig, (sender, calls)) = (Rig::start().await, mpsc::unbounded_channel());
        let parameters = || CertificateParams::new(["hook.default.svc".to_owned()]).unwrap();
        let authority = |name: &str| {
            let mut parameters = parameters();
            parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
            parameters.distinguished_name.push(rcgen::DnType::CommonName, name);
            CertifiedIssuer::self_signed(parameters, KeyPair::generate().unwrap()).unwrap()
        };
        let (issuer, own, key) = (authority("issuer"), authority("own"), KeyPair::generate().unwrap());
        let signed = parameters().signed_by(&key, &issuer).unwrap();
        let ports = [serve(&signed, &key, sender.clone()).await, serve(own.as_ref(), own.key(), sender).await];
        let spec = json!({"nodeName": "real", "containers": [{"name": "a", "image": "web"}]});
        rig.create(PODS, json!({"metadata": {"name": "hook", "labels": {"app": "hook"}}, "spec": spec})).await;
        let port = |port: u16, target| json!({"name": format!("p{port}"), "port": port, "targetPort": target});
        let spec = json!({"selector": {"app": "hook"}, "ports": [port(443, ports[0]), port(444, ports[1])]});
        rig.create("/api/v1/namespaces/default/services", json!({"metadata": {"name": "hook"}, "spec": spec})).await;
        let configs = [
            json!({"service": {"namespace": "default", "name": "hook"}, "caBundle": BASE64_STANDARD.encode(issuer.pem())}),
            json!({"url": "https://hook.default.svc:444", "port": ports[1], "caBundle": BASE64_STANDARD.encode(own.pem())}),
        ];
        Self { rig, configs, calls: calls.into() }
    }

    /// Unless the settings say otherwise, its path is its name.
    pub(super) async fn install(&self, stage: &str, name: &str, resource: &str, settings: Json) {
        let mut webhook = json!({
            "name": format!("{name}.example.com"), "sideEffects": "None", "admissionReviewVersions": ["v1"],
            "clientConfig": self.configs[0],
            "rules": [{"operations": ["*"], "apiGroups": ["*"], "apiVersions": ["*"], "resources": [resource]}],
        });
        webhook["clientConfig"]["service"]["path"] = json!(format!("/{name}"));
        webhook.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        let path = format!("{CONFIGURATIONS}/{stage}webhookconfigurations");
        self.rig.send(Request::delete(format!("{path}/{name}")), Json::Null).await;
        let configuration = json!({"metadata": {"name": name}, "webhooks": [webhook]});
        let created = self.rig.create(&format!("{path}?fieldValidation=Ignore"), configuration).await;
        assert_eq!(created["warnings"], Json::Null);
    }

    pub(super) async fn expect(&self, path: &str) -> Call {
        let call = tokio::time::timeout(PATIENCE, self.calls.lock().await.recv()).await.expect(path).unwrap();
        assert_eq!(call.path, format!("/{path}"), "{}", call.request);
        call
    }

    pub(super) async fn create_map(&self, name: &str) -> (u16, Json) {
        self.rig.send(Request::post(MAPS), json!({"metadata": {"name": name}})).await
    }

    pub(super) async fn merge(&self, path: String, body: Json) -> (u16, Json) {
        self.rig.send(Request::patch(path).header("content-type", "application/merge-patch+json"), body).await
    }

    pub(super) async fn get(&self, path: &str) -> Json {
        self.rig.send(Request::get(path), Json::Null).await.1
    }

    pub(super) async fn until(&self, path: &str, holds: impl Fn(&Json) -> bool) -> Json {
        for _ in 0..PATIENCE.as_millis() / 5 {
            let reply = self.get(path).await;
            if holds(&reply) {
                return reply;
            }
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        panic!("waited in vain for {path}");
    }
}

impl Call {
    pub(super) fn answer(self, mut response: Json) -> Json {
        response.as_object_mut().unwrap().entry("uid").or_insert(self.request["uid"].clone());
        _ = self
            .reply
            .send(json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}));
        self.request
    }

    pub(super) fn allow(self) -> Json {
        self.answer(json!({"allowed": true}))
    }

    pub(super) fn add(self, fields: &[(&str, Json)]) {
        self.answer(patch(fields));
    }
}

pub(super) fn patch(fields: &[(&str, Json)]) -> Json {
    let patch: Json = fields.iter().map(|(path, value)| json!({"op": "add", "path": path, "value": value})).collect();
    json!({"allowed": true, "patchType": "JSONPatch", "patch": BASE64_STANDARD.encode(patch.to_string())})
}

async fn serve(certificate: &rcgen::Certificate, key: &KeyPair, calls: mpsc::UnboundedSender<Call>) -> u16 {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, which loopback does not need")]
    let builder = ServerConfig::builder_with_provider(Arc::new(crypto::ring::default_provider()));
    let builder = builder.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = builder.with_single_cert(vec![certificate.der().clone()], key.serialize_der().try_into().unwrap());
    let (tls, (listener, address)) = (tokio_rustls::TlsAcceptor::from(Arc::new(config.unwrap())), listen().await);
    let service = hyper::service::service_fn(move |request: Request<Incoming>| {
        let (calls, path, (reply, replied)) = (calls.clone(), request.uri().path().to_owned(), oneshot::channel());
        async move {
            let review: Json =
                serde_json::from_slice(&request.into_body().collect().await.unwrap().to_bytes()).unwrap();
            _ = calls.send(Call { path, request: review["request"].clone(), reply });
            Ok::<_, Infallible>(Response::new(replied.await.unwrap_or_default().to_string()))
        }
    });
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            socket.set_nodelay(true).unwrap();
            let (shaken, service) = (tls.accept(socket), service.clone());
            tokio::spawn(async move {
                let connection = TokioIo::new(shaken.await.ok()?);
                hyper::server::conn::http1::Builder::new().serve_connection(connection, service).await.ok()
            });
        }
    });
    address.port()
}
