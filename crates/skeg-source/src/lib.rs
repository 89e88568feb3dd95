//! Reads files, folders and standard input into one [`Bundle`] in which every field knows where it was written.
//! Knows nothing of clusters.

mod annotations;
mod bare;
mod batch;
mod bundle;
pub mod contracts;
mod discover;
mod limits;
mod load;
#[cfg_attr(not(feature = "nickel"), path = "without_nickel.rs")]
mod nickel;
mod origin;
mod pasted;
mod project;
mod rendered;
mod terraform;
mod unknown;
mod variables;
mod yaml;

pub use bundle::Bundle;
pub use discover::may_hold_sources;
pub use load::{Inputs, Loaded, load};
pub use origin::Place;
pub use project::{CheckSettings, DeclaredImage, RuleName, Settings};
pub use rendered::helm::{Cluster, Destination, HasAny};
pub use terraform::TerraformSettings;
pub use unknown::{OnUnknown, STAND_IN, Unknowns};
