//! Values that only an apply can tell.

use crate::evaluate;

const BLOCKS: &str = r#"
resource "cloud_bucket" "logs" {}
resource "cloud_bucket" "none" { count = 0 }
resource "cloud_bucket" "pair" { for_each = toset(["a", "b"]) }
"#;

fn with_unknown(expression: &str) -> skeg_terraform::Value {
    evaluate(&format!("jsonencode({})", expression.replace('U', "cloud_bucket.logs.id")), BLOCKS).unwrap()
}

#[test]
fn what_is_computed_from_one_is_unknown_and_keeps_its_name() {
    for expression in [
        "U + 1",
        "!U",
        "U == null",
        "U && true",
        "U ? 1 : 2",
        "\"a${U}\"",
        "\"%{if U}a%{endif}\"",
        "\"%{for x in U}a%{endfor}\"",
        "[for x in [1] : x if U]",
        "{ (U) = 1 }",
        "[1][U]",
        "length(toset([U, 1]))",
        "length(flatten([U]))",
        "try(U, 1)",
        "can(U)",
        "coalesce(U, 1)",
        "lookup({}, U, 1)",
        "merge(U...)",
        "keys(zipmap([U], [1]))",
        "contains([U], 1)",
        "templatefile(\"files/one.tftpl\", { value = U })",
    ] {
        let fault = with_unknown(expression).require_known().expect_err(expression);
        assert!(fault.message.contains("`cloud_bucket.logs.id`"), "{expression}: {}", fault.message);
    }
}

#[test]
fn what_does_not_depend_on_one_stays_known() {
    for (expression, expected) in [
        ("true ? 1 : U", "1"),
        ("false && U", "false"),
        ("length([U, U])", "2"),
        ("merge({ a = U }, { b = 1 }).b", "1"),
        ("keys({ a = U })", "[\"a\"]"),
        ("coalesce(1, U)", "1"),
        ("lookup({ a = 1 }, \"a\", U)", "1"),
        ("templatefile(\"files/one.tftpl\", { value = 1, other = U })", "1"),
        ("one(cloud_bucket.none[*].id)", "null"),
        ("keys(cloud_bucket.pair)", "[\"a\",\"b\"]"),
    ] {
        assert_eq!(with_unknown(expression).text(), expected, "{expression}");
    }
}
