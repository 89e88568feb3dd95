//! `expressions.txt` holds expressions, each with what OpenTofu 1.11 makes of it in `module`: JSON, or `error`.

use crate::evaluate;

fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut rest = include_str!("expressions.txt");
    std::iter::from_fn(move || {
        let (expression, after) = rest.split_once("\n=> ")?;
        let expected;
        (expected, rest) = after.split_once('\n')?;
        Some((expression, expected))
    })
}

#[test]
fn agrees_with_opentofu() {
    let mut misses = Vec::new();
    for (expression, expected) in cases() {
        let outcome = evaluate("jsonencode(local.it)", &format!("locals {{\nit = {expression}\n}}"));
        if outcome.as_ref().map_or("error", |json| json.text()) != expected {
            let got = outcome.map_or_else(|fault| fault.message.clone(), |json| json.text().to_owned());
            misses.push(format!("{expression}\n  expected {expected}\n  got      {got}"));
        }
    }
    assert!(cases().count() > 500);
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn a_template_may_include_itself_until_it_stops() {
    assert_eq!(evaluate(r#"templatefile("files/down.tftpl", { n = 3 })"#, "").unwrap().text(), "3,2,1,0");
}

#[test]
fn an_element_chosen_by_a_sensitive_key_is_sensitive() {
    assert!(evaluate(r#"{ a = 1 }[sensitive("a")]"#, "").unwrap().is_sensitive());
}
