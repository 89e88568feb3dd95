//! Walks every function: nothing that can be shown of a result or a fault may depend on a sensitive argument.

use std::path::Path;

use skeg_diagnostic::{Files, Span};

use super::{FUNCTIONS, Parameter, call};
use crate::{Entry, Host, Value};

/// Each with another that would do in its place.
const TEXTS: [[&str; 2]; 12] = [
    ["hunter2", "swordfish"],
    ["aHVudGVyMg==", "c3dvcmRmaXNo"],
    ["H4sIAAAAAAACA0sEAEO+t+gBAAAA", "H4sIAAAAAAACA0sCAPnvvnEBAAAA"],
    ["files/a.txt", "files/sub/b.yaml"],
    ["10.71.0.0/16", "10.72.0.0/15"],
    ["2020-01-01T00:00:00Z", "2021-02-02T00:00:00Z"],
    ["71h", "72h"],
    ["717", "727"],
    ["true", "false"],
    ["%v", "-%v"],
    ["UTF-8", "UTF-16LE"],
    ["dns", "url"],
];

/// Pairs of arguments that differ only in what is sensitive, as a whole or in a part. The first is public.
fn samples(parameter: Parameter) -> Vec<(Value, Vec<[Value; 2]>)> {
    let hidden = |pair: [Value; 2]| pair.map(|value| value.sensitive_if(true));
    let scalar = |pair: [Value; 2]| (pair[0].clone(), vec![hidden(pair)]);
    let texts = TEXTS.map(|pair| scalar(pair.map(Value::from)));
    let numbers = [[1_usize, 0], [8, 10]].map(|pair| scalar(pair.map(Value::from)));
    let wrappers: [fn(Value) -> Value; 4] = [
        |it| Value::tuple([it]),
        |it| Value::tuple([Value::tuple([it])]),
        |it| Value::object([Entry::new("hunter2", it)]),
        |it| Value::object([Entry::new("key", Value::tuple([it]))]),
    ];
    let collections = wrappers.into_iter().flat_map(|wrap| {
        [TEXTS[0], TEXTS[7], TEXTS[8]].map(|pair| {
            let pair = pair.map(Value::from);
            (wrap(pair[0].clone()), vec![hidden(pair.clone().map(wrap)), hidden(pair).map(wrap)])
        })
    });
    match parameter {
        Parameter::Text => texts.to_vec(),
        Parameter::Numeric => numbers.to_vec(),
        Parameter::Any | Parameter::Nullable => {
            [0, 7, 8].map(|at| texts[at].clone()).into_iter().chain(numbers).chain(collections).collect()
        }
        _ => collections.collect(),
    }
}

fn visible(value: &Value) -> String {
    match value.children().next() {
        _ if value.is_sensitive() => "hidden".to_owned(),
        None => value.describe(),
        Some(_) => {
            value.pairs().map(|(key, it)| [key.describe(), visible(&it)].join("=")).collect::<Vec<_>>().join(",")
        }
    }
}

#[test]
fn no_function_shows_a_sensitive_argument() {
    let (files, folder) = (Files::default(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/module"));
    let span = Span::new(files.add("test", "").id, 0..0);
    let host = Host::new(&files, &folder, None, |_, _| None);
    let mut faults = std::collections::BTreeMap::new();
    for (name, function) in FUNCTIONS.iter().filter(|(name, _)| !["nonsensitive", "rsadecrypt"].contains(name)) {
        let mut was_compared = function.parameters.is_empty() && function.rest.is_none();
        for extra in 0..=usize::from(function.rest.is_some()) {
            let parameters = function.parameters.iter().chain(function.rest.iter().take(extra));
            let choices: Vec<_> = parameters.map(|parameter| samples(*parameter)).collect();
            for mut number in 0..choices.iter().map(Vec::len).product() {
                let mut picked = Vec::new();
                for choice in &choices {
                    picked.push(&choice[number % choice.len()]);
                    number /= choice.len();
                }
                for (position, pair) in
                    picked.iter().enumerate().flat_map(|(at, it)| it.1.iter().map(move |pair| (at, pair)))
                {
                    let results = pair.clone().map(|secret| {
                        let mut arguments: Vec<_> = picked.iter().map(|it| it.0.clone().at(span)).collect();
                        arguments[position] = secret.at(span);
                        call(&host, name, span, arguments)
                    });
                    let shown = match &results {
                        [Ok(a), Ok(b)] => [visible(a), visible(b)],
                        [_, Err(fault)] if format!("{fault:?}").contains("swordfish") => {
                            [fault.message.clone(), String::new()]
                        }
                        [Ok(only), Err(_)] if only.is_sensitive() => Default::default(),
                        _ => continue,
                    };
                    was_compared |= results.iter().any(Result::is_ok);
                    if shown[0] != shown[1] {
                        faults.insert(name, format!("argument {position}: {shown:?}"));
                    }
                }
            }
        }
        if !was_compared {
            faults.insert(name, "no sample suits it".to_owned());
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
