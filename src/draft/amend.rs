//! Changes goals in a task file, and leaves every other byte of it as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use super::explain;
use crate::file::write_whole;
use crate::spec::{self, Node, Settings, Shape, Task, yaml};

const TANGLED: &str = "this goal shares its text with another part of the file: change it there";

/// `goals` are by the task's step, from 0. Nothing is written unless the file then is a valid task.
pub(crate) fn save_goals(task: &Task, goals: &BTreeMap<usize, String>, settings: &Settings) -> Result<(), String> {
    let explained = |errors| explain(&errors, "".as_ref());
    let mut text = spec::read_text(&task.file).map_err(explained)?.to_string();
    for (&step, goal) in goals {
        let root = spec::read_tree("task", &text).map_err(explained)?;
        text = with_goal(&text, &root, written_step(task, &root, step)?, goal)?;
    }
    spec::load_text(&task.file, &text, settings).map_err(explained)?;
    let old = std::fs::read(&task.file).unwrap_or_default();
    let mark = if old.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let text = if old.windows(2).any(|pair| pair == b"\r\n") { text.replace('\n', "\r\n") } else { text };
    write_whole(&task.file, |file| write!(file, "{mark}{text}")).map_err(|error| error.to_string())
}

/// Its place under `steps`, where a flow is one item.
fn written_step(task: &Task, root: &Node, step: usize) -> Result<Option<usize>, String> {
    if let Some((flow, _)) = task.steps.get(step).and_then(|step| step.flow.as_ref()) {
        return Err(format!("this goal is in {}, which other tasks may use: change it there", flow.display()));
    }
    let Some((_, steps)) = root.entry("steps") else { return Ok(None) };
    let earlier = task.steps.iter().take(step).filter(|step| step.flow.is_none()).count();
    let mut own = yaml::items(steps).iter().enumerate().filter(|(_, item)| item.entry("use").is_none());
    own.nth(earlier).map(|(at, _)| Some(at)).ok_or_else(|| "the file has no such step".to_owned())
}

fn holder(root: &Node, step: Option<usize>) -> Option<&Node> {
    step.map_or(Some(root), |step| yaml::items(&root.entry("steps")?.1).get(step))
}

fn goal_entry(root: &Node, step: Option<usize>) -> Option<&(Node, Node)> {
    let holder = holder(root, step)?;
    holder.entry("goal").or(holder.entry("do"))
}

/// A line of a goal, with the comments that belong to it.
#[derive(Default)]
struct SourceLine {
    above: Vec<String>,
    text: String,
    beside: String,
}

fn with_goal(text: &str, root: &Node, step: Option<usize>, goal: &str) -> Result<String, String> {
    let (key, value) = goal_entry(root, step).ok_or("the file has no goal there")?;
    let colon = text.get(key.span.end..).and_then(|rest| rest.find(':')).ok_or(TANGLED)? + key.span.end + 1;
    let indent = " ".repeat(text[..key.span.start].rsplit('\n').next().unwrap_or_default().chars().count() + 2);
    let last = yaml::items(value).last().unwrap_or(value);
    let end =
        text.get(..last.span.end).map(|before| before.trim_end().len()).filter(|&end| end > colon).ok_or(TANGLED)?;
    let is_list = matches!(value.shape, Shape::List(_));
    let lines =
        goal.trim().lines().map(|line| if is_list { line.trim().trim_start_matches("- ") } else { line.trim_end() });
    let lines: Vec<&str> = lines.filter(|line| !is_list || !line.is_empty()).collect();
    let line_end = text[end..].find('\n').map_or(text.len(), |at| end + at);
    let (written, after) = (&text[colon..line_end], &text[end..line_end]);
    let header = written.lines().next().unwrap_or_default();
    let is_bracketed = !after.trim().is_empty() && !after.trim().starts_with('#') || written.trim().starts_with('[');
    let one_line = |text: &str| yaml::flow(&yaml::text(text), is_bracketed);
    let (span, new): (Range<usize>, String) = if is_bracketed && is_list {
        let close = text[end..].find(']').ok_or(TANGLED)?;
        (colon..end + close + 1, format!(" {}", yaml::flow(&yaml::list(lines.iter().copied().map(yaml::text)), true)))
    } else if is_list {
        let lines = with_comments(&lines, list_lines(text, colon + header.len(), yaml::items(value)));
        (colon..line_end, header.to_owned() + &render(&lines, &indent, |line| format!("- {}", one_line(line))))
    } else if header.trim().starts_with(['|', '>']) {
        let old = if key.text() == "do" { block_lines(&written[header.len()..]) } else { Vec::new() };
        let lines = render(&with_comments(&lines, old), &indent, str::to_owned);
        (colon..line_end, format!(" |{}{lines}", comment_in(header)))
    } else if lines.len() > 1 && !is_bracketed && value.span.start <= colon + header.len() {
        (colon..line_end, format!(" |{after}{}", render(&with_comments(&lines, Vec::new()), &indent, str::to_owned)))
    } else {
        (value.span.start.max(colon)..end, one_line(&lines.join("\n")))
    };
    let changed = [&text[..span.start], &new, &text[span.end..]].concat();
    let read = spec::read_tree("task", &changed).map_err(|_| TANGLED)?;
    let says = |value: &Node| {
        let texts = yaml::items(value).iter().chain([value]).flat_map(|item| item.text().lines());
        sentences(texts, key.text())
    };
    let is_as_typed =
        goal_entry(&read, step).map(|(_, value)| says(value)) == Some(sentences(lines.iter().copied(), key.text()));
    if is_as_typed && without_goal(root, step) == without_goal(&read, step) {
        Ok(changed)
    } else {
        Err(TANGLED.to_owned())
    }
}

fn sentences<'a>(lines: impl Iterator<Item = &'a str>, key: &str) -> Vec<String> {
    let lines = lines.map(str::trim).filter(|line| !line.is_empty() && (key != "do" || !line.starts_with('#')));
    lines.map(str::to_owned).collect()
}

/// All else that the file says.
fn without_goal(root: &Node, step: Option<usize>) -> String {
    let bare = |holder: &Node| {
        yaml::map(
            yaml::entries(holder).filter(|(key, _)| !["goal", "do"].contains(key)).map(|(key, it)| (key, it.clone())),
        )
    };
    let item = |(at, item): (usize, &Node)| if Some(at) == step { bare(item) } else { item.clone() };
    let root = bare(root);
    yaml::document(&yaml::map(yaml::entries(&root).map(|(key, value)| match key {
        "steps" => (key, yaml::list(yaml::items(value).iter().enumerate().map(item))),
        _ => (key, value.clone()),
    })))
}

/// With the space before it.
fn comment_in(rest_of_line: &str) -> &str {
    rest_of_line.find('#').map_or("", |at| &rest_of_line[rest_of_line[..at].trim_end().len()..])
}

fn block_lines(block: &str) -> Vec<SourceLine> {
    let mut lines = vec![SourceLine::default()];
    for text in block.lines().map(str::trim).filter(|text| !text.is_empty()) {
        let last = lines.len() - 1;
        if text.starts_with('#') {
            lines[last].above.push(text.to_owned());
        } else {
            text.clone_into(&mut lines[last].text);
            lines.push(SourceLine::default());
        }
    }
    lines
}

fn list_lines(text: &str, mut from: usize, items: &[Node]) -> Vec<SourceLine> {
    let line = |item: &Node| {
        let between = text.get(from..item.span.start).unwrap_or_default().lines().map(str::trim);
        let above = between.filter(|line| line.starts_with('#')).map(str::to_owned).collect();
        let rest = text.get(item.span.end..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        from = item.span.end + rest.len();
        SourceLine { above, text: item.text().trim().to_owned(), beside: comment_in(rest).to_owned() }
    };
    items.iter().map(line).collect()
}

/// A comment stays with its line. Where that has changed or gone, it goes to the line after the last that stayed.
fn with_comments(new: &[&str], old: Vec<SourceLine>) -> Vec<SourceLine> {
    let mut lines: Vec<SourceLine> =
        new.iter().map(|&text| SourceLine { text: text.to_owned(), ..SourceLine::default() }).collect();
    lines.push(SourceLine::default());
    let (mut next, kept): (usize, Vec<String>) = (0, old.iter().map(|line| line.text.clone()).collect());
    for SourceLine { mut above, text, beside } in old {
        let same = |at: &usize| lines[*at].text.trim() == text;
        let own = (next..lines.len()).chain(0..next).find(same);
        let at = own.unwrap_or(next.min(new.len()));
        next = at + usize::from(own.is_some() || !kept.contains(&lines[at].text));
        next = next.min(new.len());
        above.retain(|comment| !new.iter().any(|line| line.trim() == comment));
        lines[at].above.append(&mut above);
        match at < new.len() && lines[at].beside.is_empty() {
            true => lines[at].beside = beside,
            false => lines[at].above.extend((!beside.is_empty()).then(|| beside.trim().to_owned())),
        }
    }
    lines
}

/// The last of the lines holds only the comments that come after all others.
fn render(lines: &[SourceLine], indent: &str, written: impl Fn(&str) -> String) -> String {
    let mut rendered = String::new();
    for (at, SourceLine { above, text, beside }) in lines.iter().enumerate() {
        let own = (at + 1 < lines.len()).then(|| written(text) + beside);
        for line in above.iter().chain(&own) {
            rendered += format!("\n{indent}{line}").trim_end_matches(' ');
        }
    }
    rendered
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn amended(text: &str, step: Option<usize>, goal: &str) -> Result<String, String> {
        with_goal(text, &spec::read_tree("task", text).unwrap(), step, goal)
    }

    #[test]
    fn a_goal_is_changed_in_each_form_and_every_comment_stays() {
        for (old, step, goal, new) in [
            ("# a\ngoal: Pay  # b\n# c\nurl: /\n", None, "Say: hi", "# a\ngoal: \"Say: hi\"  # b\n# c\nurl: /\n"),
            ("goal: Pay # b\nurl: /", None, "One\nTwo", "goal: | # b\n  One\n  Two\nurl: /"),
            ("goal: >- # b\n  Pay\n  now\n\n# c\nurl: /", None, "Go", "goal: | # b\n  Go\n\n# c\nurl: /"),
            (
                "do: |\n  # a\n  A\n  # b\n  B\n  # c\nurl: /",
                None,
                "N\nA\nC",
                "do: |\n  N\n  # a\n  A\n  # b\n  C\n  # c\nurl: /",
            ),
            (
                "goal: # h\n  - A # a\n  # b\n  - B\nurl: /",
                None,
                "- C\n- B",
                "goal: # h\n  - C # a\n  # b\n  - B\nurl: /",
            ),
            (
                "steps:\n- {goal: A}\n- {goal: B, url: /} # b",
                Some(1),
                "C, D",
                "steps:\n- {goal: A}\n- {goal: \"C, D\", url: /} # b",
            ),
            ("steps:\n  - do: [A, B] # b\n    url: /", Some(0), "C", "steps:\n  - do: [C] # b\n    url: /"),
        ] {
            assert_eq!(amended(old, step, goal).as_deref(), Ok(new));
        }
    }

    #[test]
    fn a_goal_that_is_an_anchor_or_an_alias_changes_no_other() {
        let text = "steps:\n- goal: &same Pay\n- goal: *same\n";
        assert_eq!(amended(text, Some(0), "Go"), Err(TANGLED.to_owned()));
        assert_eq!(amended(text, Some(1), "Go"), Err(TANGLED.to_owned()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_goal_can_be_saved(goal in r#"[a-zé]([a-z:#,'"&*|>{}\[\] ]|\n[a-z]){0,10}"#, form in 0..4usize) {
            let old = ["goal: A # kept", "goal: | # kept\n  A", "goal:\n  - A # kept", "goal: 'A'\n# kept"][form];
            let new = amended(&format!("{old}\nurl: /\n"), None, &goal);
            prop_assert!(new.as_ref().is_ok_and(|new| new.contains("# kept")), "{new:?}");
        }
    }
}
