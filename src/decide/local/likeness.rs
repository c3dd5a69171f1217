//! How well a goal's words for something fit what the page calls it.
//!
//! Some run of the goal's words must match the label, and every word outside that run must be accounted for:
//! "the", "button" and the "product" of "the Kettle product" cost little, the "draft" of "Save draft" a lot.

use std::ops::Range;

use super::parse::{Kind, Token, spell};
use super::vocabulary::{Noun, VOCABULARY};
use super::words::{Label, Word, sketch, words};

/// The same words.
const EXACT: f32 = 1.0;
/// The same letters, spaced otherwise.
const RESPACED: f32 = 0.96;
/// The same but for plurals and little words.
const INFLECTED: f32 = 0.92;
/// The label adds only a count or a note such as "required".
const DECORATED: f32 = 0.87;
/// The label goes on after a comma or a bracket.
const LEADING: f32 = 0.83;
const SYNONYMOUS: f32 = 0.79;
/// The label has further words. The more of it is covered, the more is added to this.
const CONTAINED: f32 = 0.63;
const SCATTERED: f32 = 0.58;
const COVERAGE: f32 = 0.14;
/// At least this, and the label is the thing named rather than a near miss.
pub(super) const WHOLE: f32 = 0.78;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Quoted,
    /// Capitalised, a number, or in a script without case: most likely copied from the screen.
    Marked,
    Plain,
}

#[derive(Clone, Debug)]
struct Run {
    range: Range<usize>,
    raw: String,
    /// What the words outside the run leave of the score.
    kept: f32,
    /// Whether a label with further words may still fit.
    open: bool,
}

/// The words that name one thing, such as `the "Save" button`.
#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    words: Vec<Word>,
    styles: Vec<Style>,
    runs: Vec<Run>,
    sketch: u128,
    /// How many "and"s and commas it holds that could have ended the clause.
    pub joints: usize,
    /// It is a whole clause, read as a control's name.
    pub verbal: bool,
}

/// A longer phrase is a sentence rather than a name, and only all of it can match.
const LONGEST: usize = 14;

impl Name {
    pub(super) fn new(tokens: &[Token]) -> Self {
        Self::build(tokens, false)
    }

    /// A name whose first word, a verb, must be in the label: "save the changes".
    pub(super) fn verbal(tokens: &[Token]) -> Self {
        Self::build(tokens, true)
    }

    fn build(tokens: &[Token], verbal: bool) -> Self {
        let mut name = Self { verbal, ..Self::default() };
        let mut owners: Vec<Range<usize>> = Vec::new();
        for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind != Kind::Mark || tokens.len() == 1)
        {
            let style = match token.kind {
                Kind::Quoted => Style::Quoted,
                _ if is_identifier(&token.text) && !(verbal && at == 0) => Style::Marked,
                _ if tokens[..at].iter().any(|word| VOCABULARY.namings.contains(&word.text))
                    && Self::new(&tokens[at..=at]).particulars().next().is_some() =>
                {
                    Style::Marked
                }
                _ if token.text.chars().all(|c| c.is_lowercase() || "-'’".contains(c))
                    || (at == 0
                        && (verbal || (tokens.len() > 1 && ["The", "This", "Your"].contains(&&*token.text))))
                    || !token.text.contains(char::is_alphanumeric) =>
                {
                    Style::Plain
                }
                _ => Style::Marked,
            };
            let is_symbol = token.kind == Kind::Word && !token.text.contains(char::is_alphanumeric);
            // In "+ New page" the sign is an icon, which labels drop too.
            if is_symbol
                && tokens.iter().any(|other| {
                    other.text.contains(char::is_alphanumeric) && !Self::new(std::slice::from_ref(other)).is_generic()
                })
            {
                continue;
            }
            for word in words(&token.text) {
                let unquoted = style != Style::Quoted && name.styles.last() != Some(&Style::Quoted);
                if let Some(compound) = name.words.last().filter(|_| unquoted).and_then(|last| last.joined(&word)) {
                    let last = owners.len() - 1;
                    (name.words[last], owners[last].end) = (compound, at + 1);
                } else {
                    name.words.push(word);
                    name.styles.push(style);
                    owners.push(at..at + 1);
                }
            }
        }
        // A run holds every quoted word, and both sides of any "and" or comma that could have ended the clause.
        let joints: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].kind == Kind::Joint).collect();
        name.joints = joints.len();
        let count = name.words.len();
        for range in (0..count).flat_map(|start| (start + 1..=count).map(move |end| start..end)) {
            let span = owners[range.start].start..owners[range.end - 1].end;
            let cuts_token = (range.start > 0 && owners[range.start - 1].end > span.start)
                || owners.get(range.end).is_some_and(|next| next.start < span.end);
            let whole = range.len() == count;
            let holds_joints = joints.iter().all(|&joint| span.start < joint && joint + 1 < span.end);
            if cuts_token || !holds_joints || (verbal && range.start > 0) || (count > LONGEST && !whole) {
                continue;
            }
            let raw = if whole { spell(tokens, false) } else { spell(&tokens[span], false) };
            name.runs.extend(name.run(range, raw));
        }
        name.sketch = sketch(
            name.words
                .iter()
                .zip(&name.styles)
                .filter(|(word, style)| !word.sense.filler || **style != Style::Plain)
                .map(|(word, _)| word),
        );
        name
    }

    fn run(&self, range: Range<usize>, raw: String) -> Option<Run> {
        if range.clone().all(|at| self.is_filler(at)) {
            return None;
        }
        let quoted = range.clone().any(|at| self.styles[at] == Style::Quoted);
        let marked = range.clone().any(|at| self.styles[at] != Style::Plain);
        let introduced = self.words.iter().any(|word| word.sense.determiner);
        let (mut kept, mut open) = (1.0, true);
        for at in (0..self.words.len()).filter(|at| !range.contains(at)) {
            let (sense, last) = (self.words[at].sense, at + 1 == self.words.len());
            let harmless = self.is_filler(at) || (sense.noun.is_some() && (quoted || self.styles[at] == Style::Plain));
            open &= harmless || (marked && at < range.start);
            kept *= match self.styles[at] {
                Style::Quoted => 0.0,
                _ if sense.judgement => 0.0,
                Style::Plain if at < range.start && self.opens_place(at) => 0.0,
                _ if harmless => 0.995,
                // In `Delete for "Cedar"`, the quotation says where the control is.
                Style::Marked if quoted && self.is_placed(at, range.start) => 0.0,
                Style::Plain if marked && self.is_placed(at, range.start) => 0.8,
                _ if quoted => 0.95,
                Style::Marked if sense.noun.is_some_and(|noun| !noun.roles.is_empty()) && last => 0.85,
                Style::Marked => 0.0,
                Style::Plain if at < range.start => {
                    if marked {
                        0.93
                    } else {
                        0.8
                    }
                }
                Style::Plain if self.is_placed(range.start, at) && self.is_destructive() => 0.0,
                Style::Plain if introduced && (last || self.words[at - 1].sense.determiner) => 0.88,
                Style::Plain => 0.5,
            };
        }
        (kept > 0.55).then_some(Run { range, raw, kept, open })
    }

    /// Whether the word turns from naming a control to saying where it is: "the gear next to …", "the edit icon on …".
    fn opens_place(&self, at: usize) -> bool {
        let Some(before) = at.checked_sub(1).map(|before| &self.words[before]) else { return false };
        let word = &self.words[at].text;
        let named = before.sense.noun.is_some_and(|noun| noun.roles.iter().any(|role| role == "clickable"))
            && self.words[..at].iter().any(|word| !word.sense.filler && word.sense.noun.is_none());
        (VOCABULARY.locatives.contains(word) && !before.sense.determiner)
            || (named && ["on", "in", "at", "of"].contains(&word.as_str()))
    }

    /// Whether a preposition stands between the word and the run that starts later.
    fn is_placed(&self, at: usize, start: usize) -> bool {
        let start = (start..self.words.len()).find(|&at| !self.is_filler(at)).unwrap_or(start);
        (at + 1..start).any(|at| self.is_filler(at) && ["of", "for", "on", "in", "at"].contains(&&*self.words[at].text))
    }

    fn is_filler(&self, at: usize) -> bool {
        self.words[at].sense.filler && self.styles[at] == Style::Plain
    }

    /// The words that are neither little words nor words for kinds of control or place.
    pub(super) fn particulars(&self) -> impl Iterator<Item = &Word> {
        let particular = |&at: &usize| {
            !self.is_filler(at) && (self.styles[at] != Style::Plain || self.words[at].sense.noun.is_none())
        };
        (0..self.words.len()).filter(particular).map(|at| &self.words[at])
    }

    /// The words that are not little words.
    pub(super) fn content(&self) -> impl Iterator<Item = &Word> {
        (0..self.words.len()).filter(|&at| !self.is_filler(at)).map(|at| &self.words[at])
    }

    /// Whether it only says what kind of thing is meant: "the text field".
    pub(super) fn is_generic(&self) -> bool {
        self.joints == 0 && self.particulars().next().is_none()
    }

    /// Whether some of it is quoted or capitalised, and so should be on the screen.
    pub(super) fn is_marked(&self) -> bool {
        (0..self.words.len()).any(|at| self.styles[at] != Style::Plain && !self.is_filler(at))
    }

    pub(super) fn nouns(&self) -> impl DoubleEndedIterator<Item = &'static Noun> {
        self.words
            .iter()
            .zip(&self.styles)
            .filter(|(_, style)| **style == Style::Plain)
            .filter_map(|(word, _)| word.sense.noun)
    }

    pub(super) fn is_destructive(&self) -> bool {
        self.words.iter().any(|word| word.sense.destructive || word.text == "x")
    }

    pub(super) fn is_contrary(&self) -> bool {
        self.words.iter().any(|word| word.sense.contrary || word.text == "x")
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own.text == word)
    }

    pub(super) fn needs_judgement(&self) -> bool {
        self.words.iter().zip(&self.styles).any(|(word, style)| word.sense.judgement && *style == Style::Plain)
    }

    /// From 0 to a little over 1: the same case and punctuation add a little, to tell "Next" from "next".
    pub(super) fn likeness(&self, label: &Label) -> f32 {
        if self.sketch & label.sketch == 0 {
            return 0.0;
        }
        let score = |run: &Run| {
            let quality = quality(&self.words[run.range.clone()], label);
            let spelling = if run.raw == label.raw {
                0.04
            } else if run.raw.eq_ignore_ascii_case(&label.raw) {
                0.02
            } else {
                0.0
            };
            // A label with further words must have a joint's "and" between the same two.
            let joined = || {
                let ours = &self.words[run.range.clone()];
                let ours = || ours.iter().skip_while(|word| word.sense.determiner).map(Word::stem);
                label.words.windows(ours().count().max(1)).any(|theirs| theirs.iter().map(Word::stem).eq(ours()))
            };
            if quality < WHOLE && !(run.open && (self.joints == 0 || joined())) {
                quality * 0.5
            } else {
                (quality + spelling) * run.kept
            }
        };
        self.runs.iter().map(score).fold(0.0, f32::max)
    }

    /// Whether every particular word is among these, which come in no order.
    pub(super) fn is_among(&self, bag: &Label) -> bool {
        // Markup runs words together: "titlebar".
        let begins = |word: &Word, other: &Word| {
            word.text.len() > 4 && other.text.starts_with(&word.text) && other.text.len() > word.text.len() + 2
        };
        let found = |word: &Word| bag.words.iter().any(|other| word.resembles(other) || begins(word, other));
        let fits = |run: &Run| {
            run.open && self.joints == 0 && run.range.clone().all(|at| self.is_filler(at) || found(&self.words[at]))
        };
        self.sketch & bag.sketch != 0 && !self.is_generic() && self.runs.iter().any(fits)
    }

    /// A loose measure, only for listing the nearest candidates of a refusal.
    pub(super) fn nearness(&self, text: &str) -> f64 {
        let own = self.particulars().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        strsim::sorensen_dice(&own, &text.to_lowercase())
    }
}

/// "random-forest" is a name, where "left-hand" is English.
fn is_identifier(text: &str) -> bool {
    let unknown = |word: &Word| word.sense.noun.is_none() && !word.sense.filler && word.sense.groups == 0;
    text.contains('-') && words(text).iter().filter(|word| unknown(word)).count() > 1
}

fn quality(run: &[Word], label: &Label) -> f32 {
    fn letters(words: &[Word]) -> impl Iterator<Item = u8> + '_ {
        words.iter().flat_map(|word| word.text.bytes())
    }
    fn content(words: &[Word]) -> Vec<&Word> {
        words
            .iter()
            .filter(|word| !word.sense.determiner && !matches!(&*word.text, "of" | "to" | "for" | "it"))
            .collect()
    }
    if run.iter().map(|word| &word.text).eq(label.words.iter().map(|word| &word.text)) {
        return EXACT;
    }
    if letters(run).eq(letters(&label.words)) && !run.iter().any(Word::is_number) {
        return RESPACED;
    }
    let (ours, theirs) = (content(run), content(&label.words));
    if ours.is_empty() || ours.len() > theirs.len() {
        return 0.0;
    }
    let alike = |part: &[&Word]| part.iter().map(|word| word.stem()).eq(ours.iter().map(|word| word.stem()));
    if alike(&theirs) {
        return INFLECTED;
    }
    let start = theirs.windows(ours.len()).position(alike);
    if let Some(start) = start {
        let mut extras = theirs[..start].iter().chain(&theirs[start + ours.len()..]);
        let numbered = ours.iter().any(|word| word.is_number());
        // "New" is a badge after a name, and another control before it.
        let makes = theirs[..start].iter().any(|word| word.text == "new");
        if !makes
            && extras.all(|word| {
                (word.is_number() && !numbered) || word.sense.decoration || (numbered && word.text == "page")
            })
        {
            return DECORATED;
        }
        if alike(&content(&label.words[..label.lead])) {
            return LEADING;
        }
    }
    let coverage = COVERAGE * ours.len() as f32 / theirs.len() as f32;
    let all_found = ours.iter().all(|word| theirs.iter().any(|other| word.resembles(other)));
    match start {
        Some(0) => CONTAINED + coverage + 0.03,
        Some(_) => CONTAINED + coverage,
        None if all_found && theirs.iter().all(|word| ours.iter().any(|other| word.resembles(other))) => SYNONYMOUS,
        None if all_found => SCATTERED + coverage,
        None => 0.0,
    }
}
