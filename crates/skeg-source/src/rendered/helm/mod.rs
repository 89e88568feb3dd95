//! Helm charts, rendered by `helm template`.

mod chart;
mod destination;
mod hooks;
mod places;
mod unstable;
mod values;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use skeg_diagnostic::{Finding, Severity};
use skeg_model::{Directives, Manifest, Object, Value};

use self::chart::Chart;
pub use self::destination::{Cluster, Destination, HasAny};
use self::hooks::Occasion;
use self::places::Templates;
use super::Root;
use super::tool::{Output, Tool};
use crate::batch::Batch;
use crate::discover::resolve;
use crate::load::Context;
use crate::yaml;

const RULE: &str = "helm/render";

pub(crate) fn load(roots: &[Root], values: &[PathBuf], destination: &Destination, context: &Context<'_>) -> Batch {
    let mut batch = Batch::default();
    let values = values::read(if roots.is_empty() { &[] } else { values }, context.files, &mut batch);
    if !batch.findings.is_empty() {
        return batch;
    }
    let mut charts = Vec::new();
    for root in roots {
        match Chart::read(&root.path, context) {
            Ok(chart) => charts.push((root, chart)),
            Err(finding) => batch.findings.push(finding),
        }
    }
    let used: BTreeSet<_> = charts.iter().flat_map(|(_, chart)| chart.local_dependencies()).collect();
    for (root, chart) in charts.iter().filter(|(root, _)| root.named || !used.contains(&resolve(&root.path))) {
        if chart.is_library() && !root.named {
            batch.passed_over.push(root.path.display().to_string());
        } else {
            let values = values::with_variables(&values, chart, context.variables, &mut batch);
            batch.append(render(chart, &values, destination, context).unwrap_or_else(Batch::from));
        }
    }
    batch
}

fn render(chart: &Chart, values: &Value, destination: &Destination, context: &Context<'_>) -> Result<Batch, Finding> {
    let tool = Tool::new(&[["helm", "template"]], chart.to_string(), context)?;
    let templates = Templates::new(&chart.path, context.files);
    // Values go through standard input, so that no secret is on a command line or in a file.
    let mut input = String::new();
    skeg_yaml::write(values, &mut input);
    let run = |occasion| {
        let output = tool.run(&arguments(chart, destination, occasion), &input)?;
        if output.is_success { Ok(output) } else { Err(templates.failure(&output.messages)) }
    };
    let (first, second) = rayon::join(|| run(Occasion::Install), || run(Occasion::Install));
    let (mut output, mut again) = (first?, second?);
    let occasion = destination.occasion(|| ordinary_objects(&output.text))?;
    if occasion == Occasion::Upgrade {
        let (first, second) = rayon::join(|| run(occasion), || run(occasion));
        (output, again) = (first?, second?);
    }
    let mut batch = read(&output, &templates);
    if again.text != output.text {
        unstable::pin(&mut batch, &read(&again, &templates).manifests);
    }
    hooks::arrange(&mut batch, chart.name(), occasion);
    batch.findings.extend(templates.lookups());
    Ok(batch)
}

fn arguments(chart: &Chart, destination: &Destination, occasion: Occasion) -> Vec<OsString> {
    // Without a namespace, Helm would take that of whichever context happens to be current.
    let namespace = destination.namespace.as_deref().unwrap_or("default");
    let mut arguments = vec!["--include-crds".to_owned(), "--values=-".to_owned(), format!("--namespace={namespace}")];
    arguments.extend((occasion == Occasion::Upgrade).then(|| "--is-upgrade".to_owned()));
    arguments.push(format!("--kube-version={}", destination.version()));
    arguments.extend(destination.api_versions().iter().map(|name| format!("--api-versions={name}")));
    arguments.extend(["--", destination.release.as_deref().unwrap_or(chart.name())].map(str::to_owned));
    // An absolute path cannot be taken for a chart in a repository.
    arguments.into_iter().map(OsString::from).chain([resolve(&chart.path).into()]).collect()
}

fn read(output: &Output, templates: &Templates) -> Batch {
    let mut batch = Batch::default();
    for line in output.messages.lines() {
        batch.findings.push(match line.split_once("skipping unknown hook") {
            Some((_, rest)) => hooks::refuse(rest.rsplit(['=', ':']).next().unwrap_or(rest).trim_matches([' ', '"'])),
            None => Finding::new(Severity::Note, RULE, format!("Helm says: {line}")),
        });
    }
    let text: Arc<str> = output.text.as_str().into();
    let mut source = "";
    for mut document in yaml::documents(&text) {
        // A file of several CRDs is named once.
        let first_line = text[document.range.clone()].lines().next().unwrap_or_default();
        source = first_line.strip_prefix("# Source: ").unwrap_or(source);
        let place = templates.placer(source, &text, document.range.clone());
        // The user may not be the chart's author, and Helm accepts a key that is written twice.
        if document.value.is_err()
            && let Some(value) = skeg_yaml::read_leniently(&text[document.range.clone()])
        {
            for error in std::mem::replace(&mut document.value, Ok(value)).err().into_iter().flatten() {
                let finding = Finding::warning(error.rule, error.message).at(place(error.range));
                batch.findings.push(finding.note("as in Helm, the last one counts"));
            }
        }
        yaml::add(vec![document], &text, &place, &Directives::default(), &mut batch);
    }
    batch
}

/// Those whose presence shows that the chart is installed. Hooks and what is kept can outlast a release, and other
/// releases can share definitions and namespaces.
fn ordinary_objects(text: &str) -> Vec<Manifest> {
    let objects = super::documents(text).filter_map(|document| Object::try_from(document.value.ok()?).ok());
    let is_ordinary = |it: &Object| !(hooks::is_hook(it) || hooks::is_kept(it) || hooks::is_groundwork(it));
    objects.filter(is_ordinary).filter(|it| it.kind() != "PersistentVolumeClaim").map(Manifest::from).collect()
}
