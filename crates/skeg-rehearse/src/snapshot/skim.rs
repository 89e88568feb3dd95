//! Drops from YAML in kubectl's layout the lines that trimming would discard anyway. Ready pods are nearly all of a
//! large dump, and passing over a line costs far less than parsing it.

use skeg_model::Value;

use super::trim::KEPT;

/// An item that has all of these is a ready pod with a controller, from a server.
const SIGNS: [&str; 4] =
    ["\n  kind: Pod\n", "\n    uid: ", "\n      controller: true\n", "\n      status: \"True\"\n      type: Ready\n"];

/// What becomes of the lines under a key.
#[derive(Clone, Copy)]
enum Fate {
    Kept,
    Dropped,
    /// Each by its own key.
    Sorted(&'static Value),
}

/// `None` unless `text` is a run of items with pods in it.
pub(super) fn skim(text: &str) -> Option<String> {
    if !text.starts_with("items:\n- ") || !text.contains(SIGNS[0]) {
        return None;
    }
    let mut skimmed = String::with_capacity(text.len());
    let ends = memchr::memmem::find_iter(text.as_bytes(), "\n- ").map(|at| at + 1).chain([text.len()]);
    let mut start = 0;
    for end in ends {
        let item = &text[std::mem::replace(&mut start, end)..end];
        if SIGNS.iter().all(|sign| item.contains(sign)) {
            skim_pod(item, &mut skimmed);
        } else {
            skimmed.push_str(item);
        }
    }
    Some(skimmed)
}

fn skim_pod(item: &str, out: &mut String) {
    // The keys that the line is under, each with its column.
    let mut around: Vec<(usize, Fate)> = Vec::new();
    for line in item.split_inclusive('\n') {
        let content = line.trim_ascii_start().trim_start_matches("- ");
        let column = line.len() - content.len();
        while !content.is_empty() && around.pop_if(|(outer, _)| *outer >= column).is_some() {}
        let kept = match around.last() {
            Some((_, Fate::Dropped)) => continue,
            Some((_, Fate::Sorted(kept))) => Some(*kept),
            Some((_, Fate::Kept)) => {
                out.push_str(line);
                continue;
            }
            None => None,
        };
        let (key, value) = content.split_once(':').unwrap_or_default();
        let is_plain = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let kept = match kept {
            Some(kept) => kept.get(key),
            None if key == "metadata" => Some(&KEPT[key]),
            None => Some(&KEPT["ready pod"][key]),
        };
        let fate = match kept {
            None if is_plain => Fate::Dropped,
            Some(kept @ Value::Map(_)) if value == "\n" => Fate::Sorted(kept),
            _ => Fate::Kept,
        };
        match fate {
            // The item goes on without its first key.
            Fate::Dropped if line[..column].contains('-') => out.extend([&line[..column], "\n"]),
            Fate::Dropped => {}
            Fate::Kept | Fate::Sorted(_) => out.push_str(line),
        }
        around.push((column, fate));
    }
}
