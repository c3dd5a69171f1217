//! Verbs that are not in the imperative: "by clicking", "after typing", "the user clicks".

use super::segment::{Link, Segment, verb};
use super::token::{Kind, Token};

/// The words with their first as an imperative, if it is a known verb with one of these endings.
pub(super) fn imperative(tokens: &[Token], endings: &[&str]) -> Option<Vec<Token>> {
    let first = tokens.first().filter(|first| first.is_plain())?;
    let spellings = endings.iter().filter_map(|ending| first.text.strip_suffix(ending)).flat_map(|root| {
        let undoubled = root.char_indices().last().map_or(root, |(at, _)| &root[..at]);
        [root.to_owned(), format!("{root}e"), undoubled.to_owned()]
    });
    spellings.map(|spelling| [&[Token::word(&spelling)], &tokens[1..]].concat()).find(|clause| verb(clause).is_some())
}

/// Makes clauses of their own of "before clicking Save" and "after ticking Urgent", in the order of doing.
/// One that names nothing on the screen, or what the clause before did, only says when.
pub(super) fn in_order(segments: Vec<Segment>) -> Vec<Segment> {
    let mut ordered: Vec<Segment> = Vec::new();
    for segment in segments {
        let tokens = &segment.tokens;
        let split = (0..tokens.len()).find_map(|at| {
            let clause = imperative(&tokens[at + 1..], &["ing"])?;
            let is_news = |token: &Token| {
                !token.is_plain()
                    && ordered.last().is_none_or(|last| last.tokens.iter().all(|said| said.text != token.text))
            };
            match &tokens[at] {
                word if word.is("before") && at > 0 => Some([tokens[..at].to_vec(), clause]),
                word if word.is("after") && clause.iter().any(is_news) => Some([clause, tokens[..at].to_vec()]),
                _ => None,
            }
        });
        let Some([first, second]) = split else {
            ordered.push(segment);
            continue;
        };
        ordered.push(Segment { tokens: first, ..segment });
        let joint = vec![Token { kind: Kind::Joint, ..Token::word("then") }];
        ordered.extend((!second.is_empty()).then_some(Segment {
            joint,
            tokens: second,
            ..Segment::after(Link::Sequel)
        }));
    }
    ordered
}
