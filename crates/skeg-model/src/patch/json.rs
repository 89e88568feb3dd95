//! JSON patch (RFC 6902), with the liberties that Kubernetes takes: an index may count from the end, and a key that is
//! absent can be replaced, and reads as null.

use super::BadPatch;
use crate::{MAX_DEPTH, Value};

/// Kubernetes' own limits.
const MOST_OPERATIONS: usize = 10_000;
const MOST_COPIED_BYTES: usize = 3 << 20;
/// Adding to a list or a map, or removing from one, shifts what it holds.
const MOST_SHIFTED: usize = 100_000_000;

/// Applies all the operations, or none.
pub fn json(target: &Value, patch: &Value) -> Result<Value, BadPatch> {
    let operations = patch.as_list().filter(|list| list.iter().all(|it| it.as_map().is_some()));
    let operations = operations.ok_or_else(|| BadPatch::Malformed("a JSON patch is a list of maps".to_owned()))?;
    if operations.len() > MOST_OPERATIONS {
        return Err(BadPatch::TooLarge(format!("a JSON patch may have at most {MOST_OPERATIONS} operations")));
    }
    let mut patcher = Patcher { document: target.clone(), allowance: MOST_COPIED_BYTES, shifted: 0 };
    for (index, operation) in operations.iter().enumerate() {
        patcher.apply(operation).map_err(|cause| {
            BadPatch::Inapplicable(format!("operation {index}, {} at {}: {cause}", operation["op"], operation["path"]))
        })?;
    }
    Ok(patcher.document)
}

type Outcome<T> = Result<T, &'static str>;

const ABSENT: &str = "there is no such place";

struct Patcher {
    document: Value,
    /// The bytes that may still be copied. Each copy can double the document.
    allowance: usize,
    shifted: usize,
}

impl Patcher {
    fn apply(&mut self, operation: &Value) -> Outcome<()> {
        let (path, value) = (steps(&operation["path"])?, &operation["value"]);
        match operation["op"].text() {
            "add" => {
                weigh(value, path.len())?;
                self.add(&path, value.clone())
            }
            "replace" => {
                weigh(value, path.len())?;
                *self.place(&path)? = value.clone();
                Ok(())
            }
            "remove" => self.remove(&path).map(drop),
            "move" => {
                let from = steps(&operation["from"])?;
                let moved = self.remove(&from)?;
                if path.len() > from.len() {
                    self.charge(&moved, path.len())?;
                }
                self.add(&path, moved)
            }
            "copy" => {
                let copied = self.read(&steps(&operation["from"])?)?;
                self.charge(&copied, path.len())?;
                self.add(&path, copied)
            }
            "test" if self.read(&path)? == *value => Ok(()),
            "test" => Err("the value is another"),
            _ => Err("the operations are add, remove, replace, move, copy and test"),
        }
    }

    fn add(&mut self, path: &[String], value: Value) -> Outcome<()> {
        if let Some((last, parent)) = path.split_last()
            && let Value::List(items) = self.find(parent)?
        {
            let at = if last == "-" { items.len() } else { position(last, items.len() + 1)? };
            items.insert(at, value);
        } else {
            *self.place(path)? = value;
        }
        Ok(())
    }

    fn remove(&mut self, path: &[String]) -> Outcome<Value> {
        let (last, parent) = path.split_last().ok_or(ABSENT)?;
        match self.find(parent)? {
            Value::List(items) => Ok(items.remove(position(last, items.len())?)),
            other => other.remove(last).ok_or(ABSENT),
        }
    }

    fn read(&mut self, path: &[String]) -> Outcome<Value> {
        if let Some((last, parent)) = path.split_last()
            && let Value::Map(map) = self.find(parent)?
        {
            return Ok(map.get(last).cloned().unwrap_or_default());
        }
        self.find(path).cloned()
    }

    /// Like `find`, but makes the last key if it is absent.
    fn place(&mut self, path: &[String]) -> Outcome<&mut Value> {
        let Some((last, parent)) = path.split_last() else { return Ok(&mut self.document) };
        match self.find(parent)? {
            Value::Map(map) => Ok(map.entry(last)),
            other => child(other, last),
        }
    }

    fn find(&mut self, path: &[String]) -> Outcome<&mut Value> {
        let found = path.iter().try_fold(&mut self.document, |value, step| child(value, step))?;
        self.shifted += found.items().len() + found.entries().len();
        if self.shifted > MOST_SHIFTED {
            Err("the patch makes too many changes to so large a value")
        } else {
            Ok(found)
        }
    }

    fn charge(&mut self, value: &Value, depth: usize) -> Outcome<()> {
        self.allowance = self.allowance.checked_sub(weigh(value, depth)?).ok_or("the patch copies more than 3 MiB")?;
        Ok(())
    }
}

fn steps(pointer: &Value) -> Outcome<Vec<String>> {
    let pointer = pointer.as_str().filter(|it| it.is_empty() || it.starts_with('/')).ok_or("a path starts with `/`")?;
    Ok(pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")).collect())
}

fn child<'a>(value: &'a mut Value, step: &str) -> Outcome<&'a mut Value> {
    match value {
        Value::List(items) => position(step, items.len()).map(|at| &mut items.make_mut()[at]),
        other => other.get_mut(step).ok_or(ABSENT),
    }
}

fn position(step: &str, length: usize) -> Outcome<usize> {
    let index: isize = step.parse().map_err(|_| ABSENT)?;
    usize::try_from(index).ok().or(length.checked_add_signed(index)).filter(|&at| at < length).ok_or(ABSENT)
}

/// About the size of `value` as JSON, if it can stand at `depth`.
fn weigh(value: &Value, depth: usize) -> Outcome<usize> {
    if depth > MAX_DEPTH {
        return Err("the result would nest too deeply");
    }
    let items = value.items().iter().map(|item| weigh(item, depth + 1));
    let entries = value.entries().iter().map(|(key, it)| Ok(key.len() + 3 + weigh(it, depth + 1)?));
    Ok(value.text().len() + 2 + items.chain(entries).sum::<Outcome<usize>>()?)
}
