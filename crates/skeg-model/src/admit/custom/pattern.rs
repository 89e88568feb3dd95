//! Go's regular expressions. Their syntax is close to that of `regex`, and this bridges the differences.

use regex::Regex;

const MAX_REPEAT: u32 = 1000;

/// `None` if it is not valid, or too large to compile.
pub(super) fn compile(source: &str) -> Option<Regex> {
    Regex::new(&translate(source).ok()?).ok()
}

/// Says what is wrong with a pattern, at a fraction of the cost of compiling it.
pub(super) fn check(source: &str) -> Result<(), String> {
    match regex_syntax::parse(&translate(source)?) {
        Ok(_) => Ok(()),
        Err(regex_syntax::Error::Parse(error)) => Err(error.kind().to_string()),
        Err(regex_syntax::Error::Translate(error)) => Err(error.kind().to_string()),
        Err(error) => Err(error.to_string()),
    }
}

fn translate(source: &str) -> Result<String, String> {
    let mut out = String::with_capacity(source.len() * 2);
    let mut rest = source;
    let mut follows_repeat = false;
    while !rest.is_empty() {
        if let Some(operator) = repetition(rest)? {
            if follows_repeat {
                return Err("one repetition follows another".to_owned());
            }
            out += take(&mut rest, operator.len());
            follows_repeat = true;
            continue;
        }
        follows_repeat = false;
        if let Some(quoted) = rest.strip_prefix(r"\Q") {
            let (literal, after) = quoted.split_once(r"\E").unwrap_or((quoted, ""));
            out += &regex::escape(literal);
            rest = after;
        } else if let Some(group) = rest.strip_prefix("(?") {
            // Go lets two groups have one name, and nothing here needs the names.
            let name = group.strip_prefix("P<").or(group.strip_prefix('<')).and_then(|it| it.split_once('>'));
            let name = name.filter(|(name, _)| !name.starts_with(['=', '!']));
            out += if name.is_some() { "(" } else { "(?" };
            rest = name.map_or(group, |(_, after)| after);
        } else {
            match next(&mut rest)? {
                '\\' => out += &escape(&mut rest)?,
                '[' => class(&mut rest, &mut out)?,
                brace @ ('{' | '}' | ']') => out += &literal(brace),
                other => out.push(other),
            }
        }
    }
    Ok(out)
}

/// The repetition operator at the start of `text`. A brace that opens none is a literal.
fn repetition(text: &str) -> Result<Option<&str>, String> {
    let counts = text
        .strip_prefix('{')
        .map(|inside| &inside[..inside.find(|c: char| !c.is_ascii_digit() && c != ',').unwrap_or(inside.len())]);
    let length = match counts {
        Some(counts) if counts.starts_with(|c| c != ',') && text[counts.len() + 1..].starts_with('}') => {
            if counts.matches(',').count() > 1 {
                return Ok(None);
            }
            if counts.split_terminator(',').any(|count| count.parse().map_or(true, |it: u32| it > MAX_REPEAT)) {
                return Err(format!("a repetition may count to {MAX_REPEAT}"));
            }
            counts.len() + 2
        }
        _ if text.starts_with(['*', '+', '?']) => 1,
        _ => return Ok(None),
    };
    Ok(Some(&text[..length + usize::from(text[length..].starts_with('?'))]))
}

/// What follows a `[`. Go has no nested classes and no set operators, so all punctuation is literal.
fn class(rest: &mut &str, out: &mut String) -> Result<(), String> {
    let member = |rest: &mut &str| match next(rest).map_err(|_| "a `[` is not closed")? {
        '\\' => escape(rest),
        other => Ok(literal(other)),
    };
    out.push('[');
    *out += take(rest, usize::from(rest.starts_with('^')));
    loop {
        if let Some(end) = rest.strip_prefix("[:").and_then(|name| name.find(":]")) {
            *out += take(rest, end + 4);
        } else {
            let first = member(rest)?;
            *out += &first;
            let is_set = first.starts_with('[') || first.starts_with(r"\p") || first.starts_with(r"\P");
            if !is_set && rest.starts_with('-') && !rest.starts_with("-]") {
                *out += take(rest, 1);
                *out += &member(rest)?;
            }
        }
        if rest.starts_with(']') {
            *out += take(rest, 1);
            return Ok(());
        }
    }
}

/// What follows a backslash. Go's Perl classes are ASCII only.
fn escape(rest: &mut &str) -> Result<String, String> {
    let is_octal = |c: char| c.is_digit(8);
    Ok(match next(rest)? {
        'd' => "[0-9]".to_owned(),
        'D' => "[^0-9]".to_owned(),
        'w' => "[0-9A-Za-z_]".to_owned(),
        'W' => "[^0-9A-Za-z_]".to_owned(),
        's' => r"[\t\n\f\r ]".to_owned(),
        'S' => r"[^\t\n\f\r ]".to_owned(),
        letter @ ('b' | 'B') => format!(r"(?-u:\{letter})"),
        letter @ ('p' | 'P' | 'x') => {
            let argument = take(rest, if rest.starts_with('{') { rest.find('}').map_or(0, |end| end + 1) } else { 0 });
            let plain: String = (0..if argument.is_empty() { 1 + usize::from(letter == 'x') } else { 0 })
                .map(|_| next(rest))
                .collect::<Result<_, _>>()?;
            match (letter, argument.strip_prefix("{^")) {
                ('p', Some(name)) => format!(r"\P{{{name}"),
                ('P', Some(name)) => format!(r"\p{{{name}"),
                _ => format!(r"\{letter}{argument}{plain}"),
            }
        }
        letter @ ('a' | 'f' | 'n' | 'r' | 't' | 'v' | 'A' | 'z') => format!(r"\{letter}"),
        first if first == '0' || (is_octal(first) && rest.starts_with(is_octal)) => {
            let more = take(rest, rest.chars().take(2).take_while(|&c| is_octal(c)).count());
            let code = [first].into_iter().chain(more.chars()).filter_map(|c| c.to_digit(8)).fold(0, |a, b| a * 8 + b);
            format!(r"\x{{{code:x}}}")
        }
        other if other.is_ascii() && !other.is_ascii_alphanumeric() => literal(other),
        other => return Err(format!(r"Go has no escape `\{other}`")),
    })
}

fn literal(character: char) -> String {
    regex::escape(character.encode_utf8(&mut [0; 4]))
}

fn next(rest: &mut &str) -> Result<char, String> {
    let character = rest.chars().next().ok_or("it ends too early")?;
    take(rest, character.len_utf8());
    Ok(character)
}

fn take<'a>(rest: &mut &'a str, bytes: usize) -> &'a str {
    let (taken, after) = rest.split_at(bytes);
    *rest = after;
    taken
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_as_go_does() {
        for (pattern, fits, misfits) in [
            (r"^\d+$", "42", "٤٢"),
            (r"^[\w-.]+$", "a-b.c", "é"),
            (r"^{{.+}}$", "{{a}}", "a"),
            (r"^[[a&&b]+$", "[&a", "c"),
            (r"^[]a]{1,2}?$", "]a", "]]]"),
            (r"^\Qa.b\E\<$", "a.b<", "axb<"),
            (r"^[+--][[:alpha:]]\101\x42\pL$", ",aABé", ".aABé"),
        ] {
            assert!(
                compile(pattern).is_some_and(|regex| regex.is_match(fits) && !regex.is_match(misfits)),
                "{pattern}"
            );
        }
    }

    #[test]
    fn refuses_what_go_refuses() {
        for pattern in ["(?=a)", "(?<!a)b", r"(a)\1", "a**", "a{1001}", "[a", "(a", r"\u0041", "[z-a]", "*a", "\\"] {
            assert!(check(pattern).is_err(), "{pattern}");
        }
    }
}
