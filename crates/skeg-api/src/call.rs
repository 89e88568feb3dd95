//! What a request asks for, as far as its head says. It is all that authorization goes by, so it needs no such kind
//! to exist.

use std::str::FromStr;

use http::request::Parts;
use http::{HeaderMap, HeaderName, Method};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use skeg_model::Str;
use skeg_model::schema::{RESOURCES, Resource};

use crate::access::Caller;
use crate::reply::Failure;
use crate::{Handover, selection};

pub(crate) struct Call {
    /// As RBAC knows it. For a path that is no resource, the method in lower case.
    pub verb: Str,
    pub method: Method,
    pub path: String,
    pub resource: Option<Address>,
    pub query: Query,
    pub headers: HeaderMap,
    /// None until the call is admitted, and where nobody is asked who they are.
    pub caller: Option<Caller>,
    /// None where the connection cannot be upgraded.
    pub handover: Option<Handover>,
    /// The server that it has come to runs real containers.
    pub has_machine: bool,
}

/// Parts that the URL lacks are empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Address {
    pub group: Str,
    pub version: Str,
    pub plural: Str,
    pub namespace: Str,
    /// A list or a watch has one if its selector allows only one.
    pub name: Str,
    pub subresource: Str,
    /// The path goes on after the subresource.
    pub has_more: bool,
    /// The older way to ask for a watch, with `watch` in the path.
    is_watch: bool,
}

pub(crate) struct Query {
    pub raw: String,
    /// The last of each name.
    values: FxHashMap<String, String>,
    /// What Kubernetes calls the options of this method.
    kind: &'static str,
}

impl Call {
    pub(crate) fn new(mut head: Parts, has_machine: bool) -> Self {
        let (path, mut query) = (head.uri.path().to_owned(), Query::parse(&head));
        let mut resource = Address::parse(&path);
        if let Some(address) = resource.as_mut().filter(|address| address.is_watch) {
            query.values.insert("watch".into(), "true".into());
            if !address.name.is_empty() {
                let selector =
                    format!("metadata.name={},{}", std::mem::take(&mut address.name), query.text("fieldSelector"));
                query.values.insert("fieldSelector".into(), selector);
            }
        }
        let verb = match (&head.method, resource.as_mut()) {
            (method, None) => method.as_str().to_lowercase().into(),
            (&Method::GET | &Method::HEAD, Some(address)) if address.name.is_empty() => {
                address.name = selection::only_name(query.text("fieldSelector")).unwrap_or_default();
                if query.flag("watch") { "watch" } else { "list" }.into()
            }
            (&Method::GET | &Method::HEAD, _) => "get".into(),
            (&Method::POST, _) => "create".into(),
            (&Method::PUT, _) => "update".into(),
            (&Method::PATCH, _) => "patch".into(),
            (&Method::DELETE, Some(address)) if address.name.is_empty() => "deletecollection".into(),
            (&Method::DELETE, _) => "delete".into(),
            _ => Str::new(),
        };
        let handover = head.extensions.remove();
        Self {
            verb,
            method: head.method,
            path,
            resource,
            query,
            headers: head.headers,
            caller: None,
            handover,
            has_machine,
        }
    }

    /// Empty if there is none.
    pub(crate) fn header(&self, name: HeaderName) -> &str {
        self.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    pub(crate) fn is_read(&self) -> bool {
        matches!(self.verb.as_str(), "get" | "head" | "list" | "watch")
    }
}

impl Address {
    fn parse(path: &str) -> Option<Self> {
        let decoded: Vec<_> =
            path.trim_matches('/').split('/').map(|it| percent_decode_str(it).decode_utf8_lossy()).collect();
        let segments: Vec<&str> = decoded.iter().map(AsRef::as_ref).collect();
        let (group, version, rest) = match &segments[..] {
            ["api", version, rest @ ..] => ("", *version, rest),
            ["apis", group, version, rest @ ..] => (*group, *version, rest),
            _ => return None,
        };
        let (is_watch, rest) = rest.strip_prefix(&["watch"]).map_or((false, rest), |rest| (true, rest));
        // A namespace counts as being in itself.
        let (namespace, rest) = match rest {
            [] => return None,
            ["namespaces", name] | ["namespaces", name, "status" | "finalize"] if group.is_empty() => (*name, rest),
            ["namespaces", namespace, inner @ ..] if !inner.is_empty() => (*namespace, inner),
            _ => ("", rest),
        };
        let [plural, name, subresource] = std::array::from_fn(|at| rest.get(at).copied().unwrap_or_default().into());
        let (group, version, namespace) = (group.into(), version.into(), namespace.into());
        Some(Self { group, version, plural, namespace, name, subresource, has_more: rest.len() > 3, is_watch })
    }

    /// None for a custom kind, or an unknown one.
    pub(crate) fn built_in(&self) -> Option<&'static Resource> {
        RESOURCES.iter().find(|it| self.plural == it.plural && it.is_in(&self.group) && self.version == it.version)
    }

    pub(crate) fn api_version(&self) -> Str {
        if self.group.is_empty() { self.version.clone() } else { format!("{}/{}", self.group, self.version).into() }
    }
}

impl Query {
    fn parse(head: &Parts) -> Self {
        let kind = match head.method {
            Method::POST => "CreateOptions",
            Method::PUT => "UpdateOptions",
            Method::PATCH => "PatchOptions",
            Method::DELETE => "DeleteOptions",
            _ => "ListOptions",
        };
        let text = head.uri.query().unwrap_or_default();
        Self { raw: text.to_owned(), values: form_urlencoded::parse(text.as_bytes()).into_owned().collect(), kind }
    }

    pub(crate) fn invalid(&self, name: &str, message: &str) -> Failure {
        Failure::invalid_option(self.kind, name, message)
    }

    pub(crate) fn text(&self, name: &str) -> &str {
        self.values.get(name).map_or("", String::as_str)
    }

    /// The values of an option that may be repeated.
    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = String> {
        form_urlencoded::parse(self.raw.as_bytes()).filter(move |(key, _)| key == name).map(|(_, value)| value.into())
    }

    /// One with no value is set, as in `?watch`.
    pub(crate) fn flag(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|text| text != "0" && !text.eq_ignore_ascii_case("false"))
    }

    pub(crate) fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Failure> {
        let parse =
            |text: &str| text.parse().map_err(|_| Failure::bad_request(format!("{name}: {text:?} is not a number")));
        Some(self.text(name)).filter(|text| !text.is_empty()).map(parse).transpose()
    }

    /// The value of an option that has a few. The first is the default.
    pub(crate) fn choice(&self, name: &str, choices: &[&'static str]) -> Result<&'static str, Failure> {
        let text = self.text(name);
        choices.iter().copied().find(|choice| text.is_empty() || *choice == text).ok_or_else(|| {
            let allowed: Vec<_> = choices.iter().filter(|it| !it.is_empty()).map(|it| format!("{it:?}")).collect();
            self.invalid(name, &format!("Unsupported value: {text:?}: supported values: {}", allowed.join(", ")))
        })
    }

    pub(crate) fn is_dry_run(&self) -> Result<bool, Failure> {
        Ok(self.choice("dryRun", &["", "All"])? == "All")
    }
}
