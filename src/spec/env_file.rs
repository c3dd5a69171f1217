//! `--env-file`. A value is taken as typed, since a password may well hold a `$`, a space or an apostrophe.

use std::sync::LazyLock;

use regex::Regex;

use super::error::Problems;
use super::source::Source;

static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x) \A [\ \t]* (?:
        (?:export[\ \t]+)? (?<name>[A-Za-z_][A-Za-z0-9_.-]*) [\ \t]* =
        (?: [\ \t]* (?: '(?<single>[^']*)' | "(?<double>(?:[^"\\]|\\(?s:.))*)" | (?<plain>[^'"\s\#].*?) ) | (?<hash>\#.*?) )?
        (?:[\ \t]+\#.*)?
      | \#.*
    )? [\ \t]* (?:\n|\z)"#;
    Regex::new(pattern).expect("a valid pattern")
});

pub(super) fn parse(source: &Source, problems: &Problems) -> Vec<(String, String)> {
    let (mut variables, mut at) = (Vec::new(), 0);
    while at < source.text.len() {
        let Some(entry) = ENTRY.captures(&source.text[at..]) else {
            let problem = source.unquoted_problem(at, "expected NAME=value");
            problems.add(problem.help("a value that starts with a quote must end with it"));
            at += source.line_at(at).1.len() + 1;
            continue;
        };
        if let Some(name) = entry.name("name") {
            let typed = ["single", "plain", "hash"].into_iter().find_map(|style| entry.name(style));
            let value = typed.map(|value| value.as_str().to_owned());
            let value = value.or_else(|| entry.name("double").map(|value| unescape(value.as_str())));
            variables.push((name.as_str().to_owned(), value.unwrap_or_default()));
        }
        at += entry[0].len();
    }
    variables
}

fn unescape(text: &str) -> String {
    let parts = text.split(r"\\").map(|part| part.replace(r"\n", "\n").replace("\\\"", "\"").replace(r"\$", "$"));
    parts.collect::<Vec<_>>().join(r"\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_taken_as_typed() {
        for (line, value) in [
            ("A=pa$word it's a\\b#c", "pa$word it's a\\b#c"),
            ("  export A = two words  # note", "two words"),
            ("A='$x \\n' # note", "$x \\n"),
            ("A=\"say \\\"hi\\\"\\n\\\\n\nend\"", "say \"hi\"\n\\n\nend"),
            ("A=#fff", "#fff"),
            ("A= # note", ""),
            ("A=", ""),
            ("A=x", "x"),
        ] {
            let problems = Problems::default();
            let variables = parse(&Source::new(".env".into(), &format!("# top\n\n{line}\n")), &problems);
            assert!(problems.is_empty(), "{line}");
            assert_eq!(variables, [("A".to_owned(), value.to_owned())]);
        }
    }
}
