//! Manifests that come with no files, as those sent to a server do.

use std::sync::Arc;

use skeg_diagnostic::{Files, Outline};
use skeg_model::Manifest;

use crate::batch::Batch;
use crate::origin::Origin;
use crate::{Bundle, Loaded, Settings};

impl Loaded {
    /// Their annotations count, and a `List` stands for its items, as in a file.
    pub fn bare(manifests: Vec<Manifest>, sensitive: Vec<String>, settings: Settings) -> Self {
        let files = Arc::new(Files::default());
        let span = files.mention("the order");
        let origin = Origin::new(move || Outline::leaf(span));
        let mut batch = Batch { secrets: sensitive, ..Batch::default() };
        for Manifest { object, directives } in manifests {
            let (id, before) = (object.id(), batch.findings.len());
            batch.add((*object).clone(), origin.clone(), &directives);
            batch.findings[before..].iter_mut().for_each(|finding| finding.object = Some(id.to_string()));
        }
        let findings = std::mem::take(&mut batch.findings);
        let (bundle, settings) = (Bundle::new(batch, files), Ok(settings));
        Self { bundle, findings, settings, checks: Vec::new(), images: Vec::new(), needs_cluster: false }
    }
}
