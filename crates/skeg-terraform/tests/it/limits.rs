//! Small files that ask for unbounded time, memory or stack.

use std::fmt::Write;

use crate::evaluate;

/// Locals in which each is `step` of the one before, which stands for `X`.
fn chain(first: &str, step: &str, length: usize) -> String {
    let mut locals = format!("locals {{\nv{length} = {first}\n");
    for index in 0..length {
        writeln!(locals, "v{index} = {}", step.replace('X', &format!("local.v{}", index + 1))).unwrap();
    }
    locals + "}"
}

#[test]
fn refuses_deep_syntax() {
    for opening in ["[", "(", "{a=", "-", "1+", "f(", "\"${", "true?1:", "x[", "[for a in ", "<<A\n${"] {
        assert_eq!(evaluate(&opening.repeat(100_000), "").unwrap_err().rule, "source/limit", "{opening}");
    }
    for expression in [format!("\"{}\"", "%{if true}".repeat(100_000)), format!("x{}", "[*]".repeat(100_000))] {
        assert_eq!(evaluate(&expression, "").unwrap_err().rule, "source/limit");
    }
    assert_eq!(evaluate("1", &"a {\n".repeat(100_000)).unwrap_err().rule, "source/limit");
}

#[test]
fn refuses_a_file_of_too_many_expressions() {
    assert!(evaluate(&format!("[{}]", "a,".repeat(2_000_000)), "").unwrap_err().message.contains("expressions"));
}

#[test]
fn refuses_values_that_grow_without_bound() {
    for step in ["[X]", "[X, X]", "{ a = X, b = X }"] {
        assert_eq!(evaluate("local.v0", &chain("1", step, 200)).unwrap_err().rule, "source/limit", "{step}");
    }
    assert_eq!(evaluate("local.v0", &chain("\"a\"", "\"${X}${X}\"", 40)).unwrap_err().rule, "source/limit");
}

#[test]
fn work_on_large_values_counts_as_steps() {
    let large = chain("\"a\"", "\"${X}${X}\"", 25);
    let fault = evaluate("[for _ in range(1000) : startswith(local.v0, \"a\")]", &large).unwrap_err();
    assert!(fault.message.contains("steps"), "{fault:?}");
}

#[test]
fn refuses_many_values_that_each_are_allowed() {
    let copies = chain("local.w0", "\"${X}.\"", 20) + "\n" + &chain("\"a\"", "\"${X}${X}\"", 25).replace('v', "w");
    let fault = evaluate("local.v0", &copies).unwrap_err();
    assert!(fault.message.contains("all values together"), "{fault:?}");
}

#[test]
fn try_does_not_hide_a_limit() {
    for expression in [
        r#"indent(1e12, "a\nb")"#,
        "setproduct(range(1000), range(100), range(1000))",
        r#"templatefile("files/down.tftpl", { n = 1e9 })"#,
        r#"jsondecode("${replace(format("%999s", ""), " ", "[")}${replace(format("%999s", ""), " ", "]")}")"#,
    ] {
        assert_eq!(evaluate(&format!("try({expression}, 1)"), "").unwrap_err().rule, "source/limit", "{expression}");
    }
}

#[test]
fn refuses_too_many_instances() {
    assert_eq!(evaluate("1", "resource \"probe\" \"many\" { count = 1e9 }").unwrap_err().rule, "source/limit");
}

#[test]
fn follows_a_chain_of_any_length() {
    assert_eq!(evaluate("tostring(local.v0)", &chain("0", "X + 1", 20_000)).unwrap().text(), "20000");
}
