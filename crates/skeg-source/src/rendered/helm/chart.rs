//! What a chart says about itself.

use std::fmt;
use std::path::{Path, PathBuf};

use skeg_diagnostic::Finding;
use skeg_model::Value;

use crate::discover::resolve;
use crate::load::Context;
use crate::rendered::recognize::CHART_FILE;
use crate::rendered::tool::Tool;
use crate::rendered::{first_document, peek};

/// Faults in its files are left for Helm to report.
pub(super) struct Chart {
    pub path: PathBuf,
    pub defaults: Value,
    metadata: Value,
}

impl Chart {
    pub(super) fn read(path: &Path, context: &Context<'_>) -> Result<Self, Finding> {
        let mut chart = Self { path: path.to_owned(), defaults: Value::Null, metadata: Value::Null };
        if path.is_dir() {
            (chart.metadata, chart.defaults) = (peek(&path.join(CHART_FILE)), peek(&path.join("values.yaml")));
            return Ok(chart);
        }
        let tool = Tool::new(&[["helm", "show"]], chart.to_string(), context)?;
        let show = |part: &str| tool.run(&[part.into(), resolve(path).into()], "").map(|it| first_document(&it.text));
        chart.metadata = show("chart")?;
        if !context.variables.is_empty() {
            chart.defaults = show("values")?;
        }
        Ok(chart)
    }

    pub(super) fn name(&self) -> &str {
        self.metadata["name"].as_str().unwrap_or("chart")
    }

    pub(super) fn is_library(&self) -> bool {
        self.metadata["type"] == "library"
    }

    /// Whether the values under `key` are for other charts, whose defaults are not known here.
    pub(super) fn passes_on(&self, key: &str) -> bool {
        let mut declared = self.metadata["dependencies"].items().iter();
        key == "global"
            || declared.any(|it| it["alias"].as_str().unwrap_or(it["name"].text()) == key)
            || (!key.contains('/') && self.path.join("charts").join(key).join(CHART_FILE).is_file())
    }

    pub(super) fn local_dependencies(&self) -> impl Iterator<Item = PathBuf> {
        let repositories = self.metadata["dependencies"].items().iter().map(|it| it["repository"].text());
        repositories.filter_map(|it| Some(resolve(&self.path.join(it.strip_prefix("file://")?))))
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the chart {}", self.path.display())
    }
}
