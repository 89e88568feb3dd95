//! Finds what is wrong with a bundle, offline. Knows nothing of the language that it was written in.

mod api;

use rayon::prelude::*;
use skeg_diagnostic::Finding;
use skeg_source::Bundle;

pub fn check(bundle: &Bundle) -> Vec<Finding> {
    let schemas = api::Schemas::new(bundle, &[]);
    (0..bundle.manifests.len()).into_par_iter().flat_map_iter(|index| api::findings(&schemas, bundle, index)).collect()
}
