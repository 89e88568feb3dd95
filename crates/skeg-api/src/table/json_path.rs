//! The `JSONPath` of printer columns: fields, wildcards, indexes, slices and filters.

use std::cmp::Ordering;

use skeg_model::Value;

use super::cells::plain;

/// What a path finds, without nulls. One that cannot be read finds nothing.
pub(super) fn select<'a>(root: &'a Value, path: &str) -> Vec<&'a Value> {
    let (mut found, mut rest) = (vec![root], path.trim());
    while !rest.is_empty() && !found.is_empty() {
        if let Some(open) = rest.strip_prefix('[') {
            let Some(end) = find_outermost(open, &[']']) else { return Vec::new() };
            found = found.into_iter().flat_map(|value| subscript(value, open[..end].trim())).collect();
            rest = &open[end + 1..];
        } else if let Some(field) = rest.strip_prefix('.') {
            let mut is_escaped = false;
            let ends_name = |it| !std::mem::replace(&mut is_escaped, it == '\\') && matches!(it, '.' | '[');
            let (name, after) = field.split_at(field.find(ends_name).unwrap_or(field.len()));
            match name.replace('\\', "").as_str() {
                "" if after.starts_with('[') => {}
                "*" => found = found.into_iter().flat_map(children).collect(),
                name => found.iter_mut().for_each(|value| *value = &value[name]),
            }
            rest = after;
        } else {
            return Vec::new();
        }
        found.retain(|value| !value.is_null());
    }
    found
}

fn subscript<'a>(value: &'a Value, inside: &str) -> Vec<&'a Value> {
    let items = value.items();
    if let Some(test) = inside.strip_prefix("?(").and_then(|it| it.strip_suffix(')')) {
        return items.iter().filter(|item| passes(item, test)).collect();
    }
    if let Some(key) = unquote(inside) {
        return vec![&value[key.replace('\\', "").as_str()]];
    }
    let position = |text: &str, if_absent| match text.trim().strip_prefix('-') {
        _ if text.trim().is_empty() => Some(if_absent),
        Some(from_end) => items.len().checked_sub(from_end.parse().ok()?),
        None => text.trim().parse().ok(),
    };
    let range = match inside.split_once(':') {
        _ if inside == "*" => return children(value).collect(),
        Some((start, end)) => position(start, 0).zip(position(end, items.len())),
        None => position(inside, 0).map(|at: usize| (at, at.saturating_add(1))),
    };
    range.and_then(|(start, end)| items.get(start..end)).unwrap_or_default().iter().collect()
}

/// `@.path`, alone or compared with a literal.
fn passes(item: &Value, test: &str) -> bool {
    let (path, comparison) = test.split_at(find_outermost(test, &['=', '!', '<', '>']).unwrap_or(test.len()));
    let Some(left) = path.trim().strip_prefix('@').and_then(|path| select(item, path).first().copied()) else {
        return false;
    };
    let right = comparison.trim_start_matches(['=', '!', '<', '>']);
    let (operator, right, left) = (&comparison[..comparison.len() - right.len()], right.trim(), plain(left));
    let order = match (unquote(right), left.parse::<f64>(), right.parse::<f64>()) {
        (None, Ok(left), Ok(right)) => left.total_cmp(&right),
        (quoted, ..) => left.as_str().cmp(quoted.unwrap_or(right)),
    };
    match order {
        _ if operator.is_empty() => true,
        Ordering::Less => ["<", "<=", "!="].contains(&operator),
        Ordering::Equal => ["==", "<=", ">="].contains(&operator),
        Ordering::Greater => [">", ">=", "!="].contains(&operator),
    }
}

/// The first of `wanted` that is neither quoted nor in brackets.
fn find_outermost(text: &str, wanted: &[char]) -> Option<usize> {
    let (mut quote, mut depth) = (None, 0_usize);
    text.find(|character| {
        match (quote, character) {
            (Some(open), _) => quote = Some(open).filter(|open| *open != character),
            (None, _) if depth == 0 && wanted.contains(&character) => return true,
            (None, '\'' | '"') => quote = Some(character),
            (None, '[') => depth += 1,
            (None, ']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    })
}

fn unquote(text: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value.items().iter().chain(value.entries().iter().map(|(_, child)| child))
}
