//! Raw requests and the answers that they must get, from skeg and from real Kubernetes alike.
//!
//! In the files here, a line `METHOD URL [Header:value] [BODY]` is followed by a line `CODE [PATTERN]`, with bodies and
//! patterns in YAML. An indented line continues the one before. `MERGE` and `APPLY` are those kinds of `PATCH`, and
//! `SET NAME TEXT` defines `$NAME`. A watch answers with the list of its events. `warnings` and `retryAfter` are headers.
//!
//! In a pattern, a map matches one with at least its keys, and a list one with just its items, unless it ends in `...`.
//! `_` is anything that is there, `~text` contains the text, `^text` starts with it, and `=NAME` defines `$NAME`.

use std::collections::BTreeMap;
use std::time::Duration;

use http::Request;
use http::header::{CONTENT_TYPE, RETRY_AFTER, WARNING};
use http_body_util::BodyExt;
use skeg_model::{Value, map};

const COMMON: &str = include_str!("common.txt");
pub(crate) const FILES: [&str; 4] =
    [include_str!("reads.txt"), include_str!("writes.txt"), include_str!("custom.txt"), include_str!("tables.txt")];
/// A read is tried again, since controllers and caches take their time.
const TRIES: usize = 60;
const PAUSE: Duration = Duration::from_millis(250);

/// Each file has a namespace of its own, `$NS`, whose name starts with `prefix`.
pub(crate) async fn check(client: &kube::Client, prefix: &str, files: &[&str]) {
    let mut faults = Vec::new();
    for (number, file) in files.iter().enumerate() {
        let mut session = Session { client, names: [("NS".to_owned(), format!("{prefix}-{number}"))].into() };
        let script = format!(
            "{COMMON}POST /api/v1/namespaces {{metadata: {{name: $NS}}}}\n201\n{file}DELETE /api/v1/namespaces/$NS\n200"
        );
        let script = script.replace("\n  ", " ");
        let mut lines = script.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        while let Some(line) = lines.next().map(|line| session.expand(line)) {
            if let Some((name, text)) = line.strip_prefix("SET ").map(first_word) {
                session.names.insert(name.to_owned(), text.to_owned());
            } else {
                let expected = session.expand(lines.next().unwrap());
                faults.extend(session.exchange(&line, &expected).await.err());
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

struct Session<'a> {
    client: &'a kube::Client,
    names: BTreeMap<String, String>,
}

impl Session<'_> {
    fn expand(&self, line: &str) -> String {
        // A name comes after those that it starts with.
        self.names.iter().rev().fold(line.to_owned(), |line, (name, text)| line.replace(&format!("${name}"), text))
    }

    async fn exchange(&mut self, line: &str, expected: &str) -> Result<(), String> {
        let (wanted, pattern) = first_word(expected);
        let mut tries = if line.starts_with("GET") && !line.contains("watch") { TRIES } else { 1 };
        loop {
            let (code, answer) = self.send(line).await;
            if code == wanted && (pattern.is_empty() || self.matches(&answer, &yaml(pattern))) {
                return Ok(());
            }
            tries -= 1;
            if tries == 0 {
                return Err(format!("{line:.200}\nwanted {expected}\ngot {code} {:.2000}", answer.to_string()));
            }
            tokio::time::sleep(PAUSE).await;
        }
    }

    async fn send(&self, line: &str) -> (String, Value) {
        let (method, rest) = first_word(line);
        let (url, mut rest) = first_word(rest);
        let (method, media_type) = match method {
            "MERGE" => ("PATCH", "application/merge-patch+json"),
            "APPLY" => ("PATCH", "application/apply-patch+yaml"),
            other => (other, "application/json"),
        };
        let mut request = Request::builder().method(method).uri(url).header(CONTENT_TYPE, media_type);
        if let Some((name, value)) = first_word(rest).0.split_once(':').filter(|_| !rest.starts_with('{')) {
            request.headers_mut().unwrap().insert(name.parse::<http::HeaderName>().unwrap(), value.parse().unwrap());
            rest = first_word(rest).1;
        }
        let body = match rest {
            "" => String::new(),
            "HUGE" => format!("{:?}", "x".repeat((3 << 20) + 1)),
            "DEEP" => "[".repeat(20_000) + &"]".repeat(20_000),
            text => yaml(text).to_string(),
        };
        let response = self.client.send(request.body(body.into_bytes().into()).unwrap()).await.unwrap();
        let (head, body) = response.into_parts();
        let bytes = body.collect().await.unwrap().to_bytes();
        let mut lines = serde_json::Deserializer::from_slice(&bytes).into_iter::<Value>().map_while(Result::ok);
        let is_stream = url.contains("watch") && head.status.is_success();
        let mut answer = if is_stream { lines.collect() } else { lines.next().unwrap_or(map! {}.into()) };
        for warning in head.headers.get_all(WARNING) {
            answer.push_item("warnings", warning.to_str().unwrap());
        }
        if let Some(seconds) = head.headers.get(RETRY_AFTER) {
            answer["retryAfter"] = seconds.to_str().unwrap().into();
        }
        (head.status.as_str().to_owned(), answer)
    }

    fn matches(&mut self, actual: &Value, pattern: &Value) -> bool {
        match (pattern, pattern.text().split_at_checked(1), actual) {
            (Value::Map(map), _, Value::Map(_)) => {
                map.entries().iter().all(|(key, it)| self.matches(&actual[key.as_str()], it))
            }
            (Value::List(patterns), _, Value::List(items)) => {
                let is_open = patterns.last().is_some_and(|last| *last == "...");
                let patterns = &patterns[..patterns.len() - usize::from(is_open)];
                (items.len() == patterns.len() || (is_open && items.len() > patterns.len()))
                    && items.iter().zip(patterns).all(|(item, pattern)| self.matches(item, pattern))
            }
            (_, Some(("_", "")), _) => !actual.is_null(),
            (_, Some(("~", part)), Value::String(text)) => text.contains(part),
            (_, Some(("^", start)), Value::String(text)) => text.starts_with(start),
            (_, Some(("=", name)), Value::String(text)) => {
                self.names.insert(name.to_owned(), text.to_string());
                true
            }
            _ => actual == pattern,
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn yaml(text: &str) -> Value {
    skeg_yaml::read(text, 0..text.len()).remove(0).value.unwrap_or_else(|errors| panic!("{text}: {errors:?}"))
}
