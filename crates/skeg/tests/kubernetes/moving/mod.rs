//! The commands of the guides for moving, on what kubectl, OpenTofu and Helm have really deployed.

use crate::transcripts::{Session, Stage, transcript};

#[test]
fn the_guides_restart_no_pod() {
    let mut session = Session::new("moving", "guides", Stage::Lab);
    session.play_text("before.txt", include_str!("before.txt"));
    session.play_text("docs/moving.md", &transcript::console_blocks(include_str!("../../../../../docs/moving.md")));
    session.play_text("after.txt", include_str!("after.txt"));
}
