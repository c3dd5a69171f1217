//! Turns the YAML parser's complaints into the mistake that a person made.

use super::error::Problem;
use super::source::Source;

pub(super) const QUOTE_IT: &str = "put the value in quotes";

pub(super) fn explain(source: &Source, at: usize, complaint: &str) -> Problem {
    let at = if at == source.text.len() { source.text.trim_end().len() } else { at };
    if let Some(problem) = odd_indentation(source, at) {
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

/// The parser stumbles over such a line there, or just before or after it.
fn odd_indentation(source: &Source, at: usize) -> Option<Problem> {
    let line = source.location(&(at..at)).line;
    let starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(at, _)| at + 1));
    starts.take(line + 1).skip(line.saturating_sub(2)).find_map(|start| {
        let text = source.line_at(start).1;
        let indentation = &text[..text.len() - text.trim_start().len()];
        let odd = indentation.chars().find(|&c| c != ' ').filter(|_| indentation != text)?;
        let what = if odd == '\t' { "a tab" } else { "a no-break or wide space" };
        let problem = source.problem(&(start..start + indentation.len()), format!("this line is indented with {what}"));
        Some(problem.help("YAML allows neither tabs nor other blanks for indentation: use spaces"))
    })
}

/// Whether a `#` follows that YAML takes for a comment and a person does not, as in ` #12 sent`.
pub(super) fn starts_with_false_comment(text: &str) -> bool {
    let comment = text.trim_start_matches([' ', '\t']).strip_prefix('#');
    comment.and_then(|comment| comment.chars().next()).is_some_and(|c| !c.is_whitespace())
}
