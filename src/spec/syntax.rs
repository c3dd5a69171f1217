//! Turns the YAML parser's complaints into the mistake that a person made.

use std::sync::LazyLock;

use regex::Regex;

use super::error::Problem;
use super::source::Source;

pub(super) const QUOTE_IT: &str = "put the value in quotes";

pub(super) fn explain(source: &Source, at: usize, complaint: &str) -> Problem {
    let at = if at == source.text.len() { source.text.trim_end().len() } else { at };
    if let Some(problem) = debris(source, at) {
        return problem;
    }
    let (before, after) = source.line_at(at);
    let line = format!("{before}{after}");
    let help = if line.split_once("${").is_some_and(|(start, _)| start.contains(['{', '['])) {
        "inside `{ }` or `[ ]`, a value with a placeholder needs quotes: \"${name}\""
    } else if complaint.contains("escape") || complaint.contains("hexadecimal") {
        "put a value with backslashes in single quotes"
    } else if complaint.contains("quoted scalar") {
        "close the quote; a value that only starts with a quoted part needs other quotes around all of it"
    } else if complaint.contains("anchor") || after.starts_with(['@', '`', '%', '*']) {
        "a value that starts with one of * & @ ` % needs quotes"
    } else if line.matches(": ").count() + usize::from(line.ends_with(':')) > 1 && !line.contains('{') {
        "a value with `: ` in it, or `:` at its end, needs quotes"
    } else {
        "check the indentation, the space after each `:` and `-`, and that brackets and quotes are closed"
    };
    let span = at..at + after.chars().next().map_or(0, char::len_utf8);
    source.problem(&span, format!("this is not valid YAML: {complaint}")).help(help)
}

/// What copying and pasting leave behind, much of it invisible: a pattern for a line, its name, and the mend.
const DEBRIS: [(&str, &str, &str); 5] = [
    (r"^ *(\t\s*)\S", "this line is indented with a tab", "YAML does not allow tabs for indentation: use spaces"),
    (r"^ *([\p{Zs}-- ]\s*)\S", "this line is indented with a no-break or wide space", "use plain spaces"),
    (r"^ *(?:-|(?:- +)?\w+:)([\p{Zs}-- ])", "this is a no-break or wide space", "use a plain space"),
    (r"^ *(?:- +)?[a-z_]+(：)", "this is a full-width colon", "use a plain `:` and a space"),
    (r"^(```.*)", "this is a Markdown code fence", "remove both ``` lines"),
];

/// The first such thing on this line or one beside it, since the parser may stumble a line early or late.
pub(super) fn debris(source: &Source, at: usize) -> Option<Problem> {
    static PATTERNS: LazyLock<[Regex; 5]> =
        LazyLock::new(|| DEBRIS.map(|(pattern, ..)| Regex::new(pattern).expect("a valid pattern")));
    source.starts_of_lines_around(at).iter().find_map(|&start| {
        PATTERNS.iter().zip(DEBRIS).find_map(|(pattern, (_, message, help))| {
            let found = pattern.captures(source.line_at(start).1)?.get(1)?;
            Some(source.problem(&(start + found.start()..start + found.end()), message).help(help))
        })
    })
}

/// Whether a `#` follows that YAML takes for a comment and a person does not, as in ` #12 sent`.
pub(super) fn starts_with_false_comment(text: &str) -> bool {
    let comment = text.trim_start_matches([' ', '\t']).strip_prefix('#');
    comment.and_then(|comment| comment.chars().next()).is_some_and(|c| !c.is_whitespace())
}
