//! Makes text from a page or a task stay text in each medium.

use std::fmt::Write;

/// Spells out what a terminal would obey or XML 1.0 forbids, as `\u{1b}`. Line feeds and tabs stay.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let obeyed = character.is_control() && !matches!(character, '\n' | '\t');
        if obeyed || reorders || matches!(character, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}') {
            let _ = write!(shown, "{}", character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub(super) fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// For a CI log, whose runner obeys `::command::` at the start of a line and `##[command]` anywhere in it.
pub(crate) fn log(text: &str) -> String {
    let lines = text.split('\n').map(|line| match line.trim_start().strip_prefix("::") {
        Some(_) => line.replacen("::", ": :", 1),
        None => line.to_owned(),
    });
    lines.collect::<Vec<_>>().join("\n").replace("##[", "## [").replace("##vso[", "## vso[")
}

/// For the text of a JUnit element, in which Jenkins and GitLab look for attachments. The writer would drop a tab.
pub(super) fn xml(text: &str) -> String {
    printable(text).replace('\t', " ").replace("[[ATTACHMENT|", "[[ATTACHMENT |")
}

/// The message of a GitHub workflow command.
pub(super) fn command_data(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}

pub(super) fn command_property(text: &str) -> String {
    command_data(text).replace(':', "%3A").replace(',', "%2C")
}

/// For a cell of a Markdown table.
pub(super) fn markdown(text: &str) -> String {
    let mut cell = String::new();
    for character in one_line(text).chars() {
        match character {
            '<' => cell.push_str("&lt;"),
            '>' => cell.push_str("&gt;"),
            '&' => cell.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '!' | '#' | '$' | '@' | ':' => {
                cell.extend(['\\', character]);
            }
            _ => cell.push(character),
        }
    }
    cell
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const HOSTILE: &str = r"(\]\]>|\]|::|##\[|[\x00-\x20\x7f-\x9f\u{fffe}\u{ffff}%<&|]|\PC){0,24}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_survives_a_junit_file(text in HOSTILE) {
            let (mut report, mut suite) = (quick_junit::Report::unnamed(), quick_junit::TestSuite::new("a"));
            suite.set_system_out(xml(&text));
            let source = report.add_test_suite(suite).to_string().unwrap();
            let document = roxmltree::Document::parse(&source).unwrap();
            let output = document.descendants().find(|node| node.has_tag_name("system-out")).unwrap();
            prop_assert_eq!(output.text().unwrap_or_default(), xml(&text));
        }

        #[test]
        fn no_text_becomes_a_workflow_command(text in HOSTILE) {
            let shown = log(&printable(&text));
            prop_assert!(!shown.contains("##[") && shown.lines().all(|line| !line.trim_start().starts_with("::")));
            prop_assert!(!command_property(&text).contains([':', ',', '\n', '\r']));
        }
    }
}
