//! `skeg.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use skeg_diagnostic::{Consulted, FileId, Files, Finding, Span, closest};
use skeg_model::Value;
use toml::Spanned;

use crate::TerraformSettings;
use crate::variables::{Variable, VariableValue};

pub(crate) const PROJECT_FILE: &str = "skeg.toml";
const RULE: &str = "source/project";
const MOST_BYTES: usize = 4 << 20;

/// What `skeg.toml` says about where to deploy. The command line overrides each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Set only when the run reads exactly that project, since a release prunes whatever a run leaves out.
    pub release: Option<String>,
    pub context: Option<String>,
    pub namespace: Option<String>,
    /// No autoscaler adds nodes, so a rollout that lacks room stalls.
    pub is_cluster_fixed: bool,
    /// The same for each environment, by name, unless one was chosen.
    pub unchosen: Vec<(String, Settings)>,
}

/// What a `skeg.toml` says about checking its own objects.
#[derive(Clone, Debug, Default)]
pub struct CheckSettings {
    /// The project's part of the bundle.
    pub manifests: Range<usize>,
    pub crds: Vec<PathBuf>,
    pub allow: Vec<RuleName>,
    pub deny: Vec<RuleName>,
}

#[derive(Clone, Debug)]
pub struct RuleName {
    pub name: String,
    pub span: Span,
}

/// An image that `skeg up` packs for the local cluster.
#[derive(Clone, Debug)]
pub struct DeclaredImage {
    pub name: String,
    /// Of its name.
    pub span: Span,
    /// Where its paths start.
    pub folder: PathBuf,
    pub executable: (PathBuf, Span),
    pub arguments: Vec<String>,
    pub additions: Vec<(String, Span)>,
    pub user: u32,
}

/// A project, with its chosen environment folded in.
#[derive(Debug)]
pub(crate) struct Project {
    pub file: String,
    pub sources: Vec<PathBuf>,
    pub settings: Settings,
    pub check: CheckSettings,
    pub images: Vec<DeclaredImage>,
    pub provider_alias: Option<String>,
    pub terraform: TerraformSettings,
    /// From the weakest to the strongest.
    pub variables: Vec<Variable>,
    /// Files of values for charts, in the same order.
    pub values: Vec<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    release: Option<String>,
    sources: Option<Vec<Spanned<PathBuf>>>,
    context: Option<String>,
    namespace: Option<String>,
    fixed_cluster: Option<bool>,
    provider_alias: Option<String>,
    state: Option<PathBuf>,
    leave: Option<Vec<String>>,
    var_files: Vec<PathBuf>,
    values: Vec<Spanned<PathBuf>>,
    vars: BTreeMap<Spanned<String>, Value>,
    crds: Option<Vec<Spanned<PathBuf>>>,
    check: CheckTable,
    images: BTreeMap<Spanned<String>, ImageTable>,
    env: BTreeMap<Spanned<String>, Table>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CheckTable {
    allow: Option<Vec<Spanned<String>>>,
    deny: Option<Vec<Spanned<String>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ImageTable {
    executable: Spanned<PathBuf>,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    add: Vec<Spanned<String>>,
    #[serde(default)]
    user: u32,
}

impl Settings {
    /// Those of the project in the current folder, if there is one, for a command that reads no sources.
    pub fn here(environment: Option<&str>) -> Result<Self, Vec<Finding>> {
        if environment.is_none() && !Path::new(PROJECT_FILE).exists() {
            return Ok(Self::default());
        }
        Project::read(Path::new("."), environment, &Files::default()).map(|project| project.settings)
    }
}

impl Table {
    fn settings_over(&self, base: &Self) -> Settings {
        Settings {
            release: self.release.as_ref().or(base.release.as_ref()).cloned(),
            context: self.context.as_ref().or(base.context.as_ref()).cloned(),
            namespace: self.namespace.as_ref().or(base.namespace.as_ref()).cloned(),
            is_cluster_fixed: self.fixed_cluster.or(base.fixed_cluster).unwrap_or_default(),
            unchosen: Vec::new(),
        }
    }
}

impl Project {
    pub(crate) fn read(folder: &Path, environment: Option<&str>, files: &Files) -> Result<Self, Vec<Finding>> {
        let file = files.read_with_line_feeds(&folder.join(PROJECT_FILE)).map_err(|error| vec![error.into()])?;
        if file.text.len() > MOST_BYTES {
            let message = format!("{} is larger than {} MiB", file.name, MOST_BYTES >> 20);
            return Err(vec![Finding::error("source/limit", message).help("move large values to `var-files`")]);
        }
        let mut base: Table = toml::from_str(&file.text).map_err(|error| {
            vec![Finding::error(RULE, error.message().trim_end()).at(error.span().map(|at| Span::new(file.id, at)))]
        })?;
        let chosen = match environment {
            Some(name) => base.env.remove(name).ok_or_else(|| vec![no_such_environment(name, &base, &file.name)])?,
            None => Table::default(),
        };
        let mut findings = Vec::new();
        for (name, _) in base.env.values().chain([&chosen]).flat_map(|table| &table.env) {
            findings.push(Finding::error(RULE, "environments do not nest").at(Span::new(file.id, name.span())));
        }
        let mut settings = chosen.settings_over(&base);
        let unchosen = base.env.iter().filter(|_| environment.is_none());
        settings.unchosen =
            unchosen.map(|(name, table)| (name.get_ref().clone(), table.settings_over(&base))).collect();
        let mut variables = Vec::new();
        for table in [&base, &chosen] {
            for path in &table.var_files {
                variables.extend(crate::variables::read_file(&folder.join(path), files, &mut findings));
            }
            variables.extend(table.vars.iter().map(|(name, value)| Variable {
                name: name.get_ref().clone(),
                value: VariableValue::Typed(value.clone()),
                span: Some(Span::new(file.id, name.span())),
            }));
        }
        let values = base.values.iter().chain(&chosen.values);
        let values = values.map(|path| source(folder, path, (files, file.id), &mut findings)).collect();
        let sources = match chosen.sources.or(base.sources) {
            Some(listed) => listed.iter().map(|path| source(folder, path, (files, file.id), &mut findings)).collect(),
            None => vec![folder.to_owned()],
        };
        let rules = |names: Option<Vec<Spanned<String>>>| {
            let rule =
                |name: Spanned<String>| RuleName { span: Span::new(file.id, name.span()), name: name.into_inner() };
            names.into_iter().flatten().map(rule).collect()
        };
        let crds = chosen.crds.or(base.crds).unwrap_or_default();
        let check = CheckSettings {
            manifests: 0..0,
            crds: crds.iter().map(|path| source(folder, path, (files, file.id), &mut findings)).collect(),
            allow: rules(chosen.check.allow.or(base.check.allow)),
            deny: rules(chosen.check.deny.or(base.check.deny)),
        };
        let provider_alias = chosen.provider_alias.or(base.provider_alias);
        let state = chosen.state.or(base.state).map(|path| folder.join(path));
        let terraform = TerraformSettings { state, left: chosen.leave.or(base.leave).unwrap_or_default() };
        base.images.retain(|name, _| !chosen.images.contains_key(name));
        let images = base.images.into_iter().chain(chosen.images).map(|it| image(folder, it, file.id)).collect();
        let project = Self {
            file: file.name.clone(),
            sources,
            settings,
            check,
            images,
            provider_alias,
            terraform,
            variables,
            values,
        };
        if findings.is_empty() { Ok(project) } else { Err(findings) }
    }
}

/// The one target of several projects.
pub(crate) fn common_settings(projects: &[Project]) -> Result<Settings, Finding> {
    let Some((first, others)) = projects.split_first() else { return Ok(Settings::default()) };
    let is_cluster_fixed = projects.iter().any(|project| project.settings.is_cluster_fixed);
    let target = |project: &Project| Settings {
        release: None,
        is_cluster_fixed,
        unchosen: Vec::new(),
        ..project.settings.clone()
    };
    match others.iter().find(|other| target(other) != target(first)) {
        Some(other) => {
            let message = format!("{} and {} name different contexts or namespaces", first.file, other.file);
            Err(Finding::error(RULE, message).help("give one project at a time"))
        }
        None => Ok(Settings {
            unchosen: projects.iter().flat_map(|it| it.settings.unchosen.clone()).collect(),
            ..target(first)
        }),
    }
}

fn source(
    folder: &Path,
    listed: &Spanned<PathBuf>,
    (files, file): (&Files, FileId),
    findings: &mut Vec<Finding>,
) -> PathBuf {
    let path: PathBuf = folder.join(listed.get_ref()).components().collect();
    files.consult(Consulted::File(path.clone()));
    if !path.exists() {
        let finding = Finding::error(RULE, format!("the source {} does not exist", path.display()));
        findings.push(finding.at(Span::new(file, listed.span())).help("paths start from the folder of this file"));
    }
    path
}

fn image(folder: &Path, (name, table): (Spanned<String>, ImageTable), file: FileId) -> DeclaredImage {
    fn placed<T>(value: Spanned<T>, file: FileId) -> (T, Span) {
        let span = Span::new(file, value.span());
        (value.into_inner(), span)
    }
    let (name, span) = placed(name, file);
    let (executable, additions) =
        (placed(table.executable, file), table.add.into_iter().map(|it| placed(it, file)).collect());
    DeclaredImage {
        name,
        span,
        folder: Path::new(".").join(folder),
        executable,
        arguments: table.args,
        additions,
        user: table.user,
    }
}

fn no_such_environment(name: &str, table: &Table, file: &str) -> Finding {
    let names: Vec<_> = table.env.keys().map(|known| known.get_ref().as_str()).collect();
    let help = match closest(name, names.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if names.is_empty() => format!("add a table `[env.{name}]`"),
        None => format!("it has: {}", names.join(", ")),
    };
    Finding::error(RULE, format!("{file} has no environment `{name}`")).help(help)
}
