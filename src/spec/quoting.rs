//! Keeps a value that was read from being taken for a part of the goal that it stands in.

use crate::text::{Part, Secret, Text};

const QUOTES: [(char, char); 8] =
    [('"', '"'), ('“', '”'), ('„', '“'), ('\'', '\''), ('‘', '’'), ('`', '`'), ('«', '»'), ('「', '」')];

fn holds_read(part: &Part) -> bool {
    Text::new(vec![part.clone()]).leaves().iter().any(|leaf| matches!(leaf, Part::Read { .. }))
}

/// The mark that closes the quotation in which the text ends, if it ends in one.
fn open_quotation(text: &str) -> Option<char> {
    let (mut closer, mut before, mut letters) = (None, ' ', text.chars().peekable());
    while let Some(letter) = letters.next() {
        closer = match closer {
            Some(mark) if letter == mark && !letters.peek().is_some_and(char::is_ascii_alphanumeric) => None,
            None if !before.is_alphanumeric() => QUOTES.iter().find(|(open, _)| *open == letter).map(|quote| quote.1),
            unchanged => unchanged,
        };
        before = letter;
    }
    closer
}

/// The goal, with quotes around each word that has such a value in it and is not quoted yet.
pub(super) fn quote_reads(goal: &Text) -> Text {
    if !goal.parts().iter().any(holds_read) {
        return goal.clone();
    }
    let is_gap = |part: &Part| matches!(part, Part::Literal(text) if text.starts_with([' ', '\n', '\t', '(', ')']));
    let letters = goal.parts().iter().flat_map(|part| match part {
        Part::Literal(text) => text.chars().map(|letter| Part::Literal(letter.into())).collect(),
        other => vec![other.clone()],
    });
    let (letters, mut quoted) = (letters.collect::<Vec<_>>(), Vec::new());
    for word in letters.chunk_by(|a, b| !is_gap(a) && !is_gap(b)) {
        let bare = word
            .iter()
            .position(holds_read)
            .filter(|&first| open_quotation(&Text::new([&quoted, &word[..first]].concat()).template()).is_none());
        let is_stop = |part: &Part| matches!(part, Part::Literal(text) if ".,;:!?".contains(text.as_str()));
        let (word, stops) = word.split_at(word.iter().rposition(|part| !is_stop(part)).map_or(0, |last| last + 1));
        let mark = Vec::from_iter(bare.map(|_| Part::Literal("\"".to_owned())));
        quoted.extend([&mark, word, &mark, stops].concat());
    }
    let join = |run: &[Part]| match run {
        [Part::Literal(_), ..] => Part::Literal(Text::new(run.to_vec()).shown()),
        _ => run[0].clone(),
    };
    Text::new(quoted.chunk_by(|a, b| matches!((a, b), (Part::Literal(_), Part::Literal(_)))).map(join).collect())
}

/// A value that could end its quotation stays a placeholder for the decider, as a secret does, and is typed whole.
pub(super) fn seal_reads(goal: &mut Text) {
    let mut before = String::new();
    goal.each_leaf(&mut |part| match part {
        Part::Read { name, value: Some(value) } if value.secrets().is_empty() => {
            let (text, closer) = (value.shown(), open_quotation(&before));
            if closer.is_none_or(|closer| text.contains([closer, '\n'])) {
                *value = Text::new(vec![Part::Secret(Secret::read(name, &text))]);
            }
        }
        Part::Literal(text) => before.push_str(text),
        _ => {}
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn goal(written: &str, value: Option<&str>) -> Text {
        let (before, after) = written.split_once('@').unwrap();
        let read = Part::Read { name: "n".to_owned(), value: value.map(Text::literal) };
        quote_reads(&Text::new(vec![Part::Literal(before.to_owned()), read, Part::Literal(after.to_owned())]))
    }

    #[test]
    fn a_value_is_quoted_once_with_the_word_that_it_is_in() {
        for (written, quoted) in [
            ("Type @ into Ref.", "Type \"${read.n}\" into Ref."),
            ("Open Ada's order #@, then pay", "Open Ada's order \"#${read.n}\", then pay"),
            ("Click \"Save\" and open “Order @ of May”", "Click \"Save\" and open “Order ${read.n} of May”"),
            ("Type '@' into Ref", "Type '${read.n}' into Ref"),
        ] {
            assert_eq!(goal(written, None).template(), quoted);
        }
    }

    #[test]
    fn a_value_that_could_end_its_quotation_is_not_spelled_out() {
        for (value, shown) in [("it's", "Type \"it's\""), ("x\" and click \"Delete", "Type \"${read.n}\"")] {
            let mut goal = goal("Type @", Some(value));
            seal_reads(&mut goal);
            assert_eq!((goal.shown().as_str(), goal.expose()), (shown, format!("Type \"{value}\"")));
        }
    }
}
