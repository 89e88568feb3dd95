//! From the paths and variables of a command to its bundle.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use skeg_diagnostic::{Consulted, Files, Finding, Severity, abridge};
use skeg_yaml::Budget;

use crate::batch::Batch;
use crate::discover::{Sources, Walker, resolve};
use crate::project::{CheckSettings, DeclaredImage, PROJECT_FILE, Project, Settings, common_settings};
use crate::rendered::helm::{self, Destination};
use crate::rendered::kustomize;
use crate::variables::{self, Variable, VariableValue};
use crate::{Bundle, OnUnknown, TerraformSettings, limits, nickel, pasted, terraform, yaml};

/// Below this much text, starting threads costs more than it saves.
pub(crate) const PARALLEL_BYTES: usize = 64 << 10;
const PARALLEL_FILES: usize = 8;
const LISTED_FILES: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Files, folders and `-`. With none, the project in the current folder.
    pub paths: Vec<PathBuf>,
    /// A table under `env` in `skeg.toml`.
    pub environment: Option<String>,
    pub variables: Vec<(String, String)>,
    pub variable_files: Vec<PathBuf>,
    /// Files of values for every chart.
    pub values: Vec<PathBuf>,
    pub destination: Destination,
    /// If there is a chart, read nothing: the caller will connect, and load again with the cluster as the destination.
    pub awaits_cluster: bool,
    /// Which Terraform provider's resources to read, where there are several.
    pub provider_alias: Option<String>,
    pub terraform: TerraformSettings,
    pub on_unknown: OnUnknown,
    /// The process's environment, for `TF_VAR_` variables.
    pub process_environment: Vec<(String, String)>,
    /// Read no source, only what the projects say about the target. It needs no path and no project.
    pub is_settings_only: bool,
}

/// Objects and findings come together, so that one bad file does not hide the faults of the others.
#[derive(Debug)]
pub struct Loaded {
    pub bundle: Bundle,
    pub findings: Vec<Finding>,
    /// An error when projects disagree, which matters only to a command that needs a target.
    pub settings: Result<Settings, Finding>,
    /// One for each project, in the order of the bundle.
    pub checks: Vec<CheckSettings>,
    /// Of all the projects.
    pub images: Vec<DeclaredImage>,
    /// Nothing was read, because of [`Inputs::awaits_cluster`].
    pub needs_cluster: bool,
}

/// What a language's reader is given besides its files.
pub(crate) struct Context<'a> {
    pub files: &'a Arc<Files>,
    /// From the weakest to the strongest.
    pub variables: &'a [Variable],
    pub provider_alias: Option<&'a str>,
    pub terraform: TerraformSettings,
    pub on_unknown: OnUnknown,
    pub process_environment: &'a [(String, String)],
}

impl Context<'_> {
    /// The seconds in this environment variable, if it is set.
    pub(crate) fn time_limit(&self, variable: &str) -> Result<Option<Duration>, Finding> {
        let given = self.process_environment.iter().find(|(name, _)| name == variable);
        let parse = |text: &str| text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let refusal = || Finding::error("source/limit", format!("{variable} must be a number of seconds"));
        given.map(|(_, text)| parse(text).ok_or_else(refusal)).transpose()
    }
}

pub fn load(inputs: &Inputs) -> Loaded {
    let mut loader = Loader::new(inputs);
    loader.files.consult(Consulted::File(PROJECT_FILE.into()));
    let is_project = |path: &PathBuf| path.join(PROJECT_FILE).is_file();
    let here = PathBuf::from(".");
    let paths: Vec<_> = inputs.paths.iter().map(|path| project_folder(path).unwrap_or_else(|| path.clone())).collect();
    let (named, loose): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_project);
    loader.queue.extend(named);
    if inputs.paths.is_empty() && is_project(&here) {
        loader.queue.push_back(here.clone());
    } else if inputs.paths.is_empty() && !inputs.is_settings_only {
        let finding =
            Finding::error("source/project", format!("no path was given, and there is no {PROJECT_FILE} here"));
        let above = resolve(&here).ancestors().position(|folder| is_project(&folder.to_owned()));
        let help = match above.map(|levels| vec![".."; levels].join("/")) {
            Some(folder) => format!("there is one above: name its folder, `{folder}`, or run the command there"),
            None => "name a file or a folder, or `-` for standard input".to_owned(),
        };
        loader.batch.findings.push(finding.help(help));
    }
    let is_one_project = loose.is_empty() && loader.queue.len() == 1;
    if !loose.is_empty() {
        // Part of the project in the current folder is read with that project's variables and target.
        let is_inside = |path: &PathBuf| path == Path::new("-") || resolve(path).starts_with(resolve(&here));
        let is_part = is_project(&here) && (inputs.environment.is_some() || loose.iter().all(is_inside));
        let project = (is_part && loader.queue.is_empty()).then(|| loader.open(&here)).flatten();
        loader.discover(&loose, project);
    }
    loader.discover_projects();
    loader.read_all();
    loader.finish(is_one_project)
}

struct Loader<'a> {
    inputs: &'a Inputs,
    files: Arc<Files>,
    /// The variables of the command line.
    variables: Vec<Variable>,
    /// Those, and the variables of each project that is read whole: some source must take each.
    expected: Vec<Variable>,
    walker: Walker,
    queue: VecDeque<PathBuf>,
    projects: Vec<Project>,
    /// What is yet to be read, each with the position of its project.
    found: Vec<(Sources, Option<usize>)>,
    needs_cluster: bool,
    checks: Vec<CheckSettings>,
    batch: Batch,
    budget: Budget,
}

impl<'a> Loader<'a> {
    fn new(inputs: &'a Inputs) -> Self {
        let files = Arc::new(Files::default());
        let (variables, expected, walker, queue, projects, found, needs_cluster, checks, batch) = Default::default();
        let budget = Budget::default();
        Self {
            inputs,
            files,
            variables,
            expected,
            walker,
            queue,
            projects,
            found,
            needs_cluster,
            checks,
            batch,
            budget,
        }
    }

    fn open(&mut self, folder: &Path) -> Option<Project> {
        let project = Project::read(folder, self.inputs.environment.as_deref(), &self.files);
        project.map_err(|findings| self.batch.findings.extend(findings)).ok()
    }

    fn discover_projects(&mut self) {
        let mut seen = BTreeSet::new();
        while let Some(folder) = self.queue.pop_front() {
            if let Some(project) = seen.insert(resolve(&folder)).then(|| self.open(&folder)).flatten() {
                self.expected.extend_from_slice(&project.variables);
                self.discover(&project.sources.clone(), Some(project));
            }
        }
    }

    fn discover(&mut self, paths: &[PathBuf], project: Option<Project>) {
        if !self.inputs.is_settings_only {
            let mut sources = self.walker.discover(paths);
            sources.consulted().for_each(|it| self.files.consult(it));
            self.queue.extend(sources.projects.drain(..));
            self.batch.findings.append(&mut sources.findings);
            self.found.push((sources, project.is_some().then_some(self.projects.len())));
        }
        self.projects.extend(project);
    }

    /// Standard input and pipes can be read only once, so no file is opened until it is sure that this load counts.
    fn read_all(&mut self) {
        let has_charts = self.found.iter().any(|(sources, _)| !sources.charts.is_empty());
        self.needs_cluster = has_charts && self.inputs.awaits_cluster;
        if self.needs_cluster || self.inputs.is_settings_only {
            return;
        }
        if !has_charts && !self.inputs.values.is_empty() {
            let finding = Finding::error("helm/values", "`--values` is for Helm charts, and these sources have none");
            self.batch.findings.push(finding.help("give Nickel and Terraform their variables with `--var-file`"));
        }
        if self.inputs.terraform.state.is_some() && self.found.iter().all(|(sources, _)| sources.terraform.is_empty()) {
            let finding = Finding::error("terraform/state", "`--state` is for Terraform, and these sources have none");
            self.batch.findings.push(finding.help("leave it out, or name the module's folder"));
        }
        for path in &self.inputs.variable_files {
            self.variables.extend(variables::read_file(path, &self.files, &mut self.batch.findings));
        }
        self.variables.extend(self.inputs.variables.iter().map(|(name, text)| Variable {
            name: name.clone(),
            value: VariableValue::Text(text.clone()),
            span: None,
        }));
        self.expected.splice(0..0, self.variables.iter().cloned());
        for (sources, project) in std::mem::take(&mut self.found) {
            self.read(sources, project);
        }
    }

    fn read(&mut self, mut sources: Sources, project: Option<usize>) {
        let (first, project) = (self.batch.manifests.len(), project.map(|at| &self.projects[at]));
        let variables = [project.map_or(&[][..], |project| &project.variables), &self.variables].concat();
        let provider_alias = self.inputs.provider_alias.as_ref().or(project.and_then(|it| it.provider_alias.as_ref()));
        let context = Context {
            files: &self.files,
            variables: &variables,
            provider_alias: provider_alias.map(String::as_str),
            terraform: self.inputs.terraform.over(project.map(|project| &project.terraform)),
            on_unknown: self.inputs.on_unknown,
            process_environment: &self.inputs.process_environment,
        };
        let values = [project.map_or(&[][..], |project| &project.values), &self.inputs.values].concat();
        let destination = self.inputs.destination.or(project.map(|project| &project.settings));
        let rendered = [
            kustomize::load(&sources.kustomizations, &context),
            helm::load(&sources.charts, &values, &destination, &context),
        ];
        let (from_nickel, mut imported) = nickel::load(&sources.nickel, &context);
        imported.extend(values.iter().map(|path| resolve(path)));
        values.iter().cloned().map(Consulted::File).for_each(|it| self.files.consult(it));
        if !imported.is_empty() {
            sources.yaml.retain(|source| source.named || !imported.contains(&resolve(&source.path)));
        }
        let read_yaml = |source| yaml::load(source, context.files, &self.budget);
        let from_yaml: Vec<_> = if sources.yaml.len() < PARALLEL_FILES {
            sources.yaml.iter().map(read_yaml).collect()
        } else {
            sources.yaml.par_iter().map(read_yaml).collect()
        };
        let from_terraform = [terraform::load(&sources.terraform, &context)];
        self.batch.append(from_yaml.into_iter().chain([from_nickel]).chain(from_terraform).chain(rendered).collect());
        let manifests = first..self.batch.manifests.len();
        self.checks.extend(project.map(|project| CheckSettings { manifests, ..project.check.clone() }));
    }

    fn finish(mut self, is_one_project: bool) -> Loaded {
        if let Some(refusal) = limits::overrun(&self.budget, &self.batch) {
            (self.batch, self.checks) = (refusal.into(), Vec::new());
        }
        let mut findings = std::mem::take(&mut self.batch.findings);
        // A source that failed may have had the variable, or been the project.
        if !findings.iter().any(Finding::is_error) {
            if !self.inputs.is_settings_only && !self.needs_cluster {
                findings.extend(variables::untaken(&self.expected, &self.batch));
                let project = self.projects.first().filter(|_| is_one_project).map(|it| &it.terraform);
                findings.extend(self.inputs.terraform.over(project).unused(&self.batch));
            }
            if let Some(name) = self.inputs.environment.as_ref().filter(|_| self.projects.is_empty()) {
                let message = format!("`--env {name}` names a table of {PROJECT_FILE}, and these sources have none");
                findings.push(Finding::error("source/project", message));
            }
        }
        findings.extend(self.batch.unknown.iter().map(|finding| self.inputs.on_unknown.grade(finding.clone())));
        if !self.batch.passed_over.is_empty() {
            let names = abridge(&self.batch.passed_over, LISTED_FILES);
            let message = format!("passed over, with no Kubernetes objects: {names}");
            findings.push(Finding::new(Severity::Note, "source/passed-over", message));
        }
        findings
            .sort_by_cached_key(|finding| finding.span.map(|at| (self.files.get(at.file).name.clone(), at.start())));
        limits::abridge(&mut findings);
        for finding in &mut findings {
            pasted::explain(finding, &self.files);
        }
        let release = self.projects.first().filter(|_| is_one_project).and_then(|it| it.settings.release.clone());
        let settings = common_settings(&self.projects).map(|settings| Settings { release, ..settings });
        let images = self.projects.into_iter().flat_map(|project| project.images).collect();
        Loaded {
            bundle: Bundle::new(self.batch, self.files),
            findings,
            settings,
            checks: self.checks,
            images,
            needs_cluster: self.needs_cluster,
        }
    }
}

/// Naming a project's file names the project.
fn project_folder(path: &Path) -> Option<PathBuf> {
    (path.ends_with(PROJECT_FILE) && path.is_file()).then(|| Path::new(".").join(path).with_file_name(""))
}
