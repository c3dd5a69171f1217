//! From a sentence to its step. Parsing never looks at a page, nor into a placeholder.

use std::ops::Range;

use super::{Locator, Name, Noun, Ordinal, Place, Step, Thing};
use crate::page::{Click, Role, Side};

const VERBS: &str = "a sentence begins with Click, Double-click, Right-click, Hover over, Focus, Scroll to, Type, \
                     Clear, Set, Tick, Untick, Expand, Collapse, Press, Upload, Drag, Wait for, Wait until, Go back, \
                     Reload or If";
const THING: &str = "write a role and a name, such as button \"Save\", field \"Email\" or text \"Welcome\"";
/// Of conditions in one sentence, and of places in one target.
const DEEPEST: usize = 16;

/// A text in quotes, unescaped, with its placeholders as written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Quoted {
    pub text: String,
    /// In the sentence, with its quotes.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SyntaxError {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

type ParseResult<T> = Result<T, SyntaxError>;

pub(crate) fn parse(sentence: &str) -> ParseResult<Step<Quoted>> {
    let mut parser = Parser { text: sentence, at: 0, conditions: Vec::new() };
    let step = parser.sentence()?;
    parser.take(".");
    match parser.peek().1 {
        "" => Ok(step),
        _ => Err(parser
            .expected("the end of the sentence", "write one sentence a line; a place begins with `in` or `under`")),
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// The last is what `it` stands for.
    conditions: Vec<Locator<Quoted>>,
}

impl<'a> Parser<'a> {
    /// The next word, or else the next character, and where it starts.
    fn peek(&self) -> (usize, &'a str) {
        let rest = self.text[self.at..].trim_start();
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(rest.len());
        (self.text.len() - rest.len(), &rest[..word.max(rest.chars().next().map_or(0, char::len_utf8))])
    }

    fn skip(&mut self) {
        let (start, token) = self.peek();
        self.at = start + token.len();
    }

    fn take(&mut self, keyword: &str) -> bool {
        let fits = self.peek().1.eq_ignore_ascii_case(keyword);
        if fits {
            self.skip();
        }
        fits
    }

    /// `form` is the whole sentence that the keywords belong to.
    fn require(&mut self, keywords: &[&str], form: &str) -> ParseResult<()> {
        for keyword in keywords {
            if !self.take(keyword) {
                return Err(self.expected(&format!("`{keyword}`"), &format!("the sentence is: {form}")));
            }
        }
        Ok(())
    }

    fn expected(&self, what: &str, help: &str) -> SyntaxError {
        let (start, token) = self.peek();
        let (found, help) = match token {
            "" => ("the end of the line".to_owned(), help),
            "\"" => ("a text in quotes".to_owned(), help),
            "“" | "”" | "„" | "'" | "‘" | "’" => {
                (format!("`{token}`"), "a name or a value stands in straight double quotes: \"…\"")
            }
            "$" => ("`$`".to_owned(), "a placeholder stands inside quotes: \"${name}\""),
            "#" => ("`#`".to_owned(), "a comment takes a whole line"),
            _ => (format!("`{token}`"), help),
        };
        let message = format!("expected {what}, found {found}");
        SyntaxError { span: start..start + token.len(), message, help: help.to_owned() }
    }

    fn sentence(&mut self) -> ParseResult<Step<Quoted>> {
        let (unknown, verb) = (self.expected("a verb", VERBS), self.peek().1.to_ascii_lowercase());
        self.skip();
        Ok(match verb.as_str() {
            "click" => self.click(Click::Single)?,
            "double-click" => self.click(Click::Double)?,
            "right-click" => self.click(Click::Right)?,
            "hover" => Step::Hover(self.after(&["over"], "Hover over TARGET")?),
            "focus" => Step::Focus(self.locator()?),
            "scroll" => Step::ScrollTo(self.after(&["to"], "Scroll to TARGET")?),
            "type" => Step::Type { text: self.quoted()?, target: self.after(&["into"], "Type \"TEXT\" into TARGET")? },
            "clear" => Step::Clear(self.locator()?),
            "set" => self.set()?,
            "tick" | "untick" => Step::Tick { target: self.locator()?, on: verb == "tick" },
            "expand" | "collapse" => Step::Expand { target: self.locator()?, open: verb == "expand" },
            "press" => {
                Step::Press { keys: self.quoted()?, target: self.take("in").then(|| self.locator()).transpose()? }
            }
            "upload" => {
                Step::Upload { file: self.quoted()?, target: self.after(&["to"], "Upload \"NAME\" to TARGET")? }
            }
            "drag" => self.drag()?,
            "wait" if self.take("until") => {
                let target = self.locator()?;
                self.require(&["is", "gone"], "Wait until TARGET is gone")?;
                Step::WaitUntilGone(target)
            }
            "wait" => Step::WaitFor(self.after(&["for"], "Wait for TARGET, or Wait until TARGET is gone")?),
            "go" => self.require(&["back"], "Go back; a step's `url` opens an address").map(|()| Step::GoBack)?,
            "reload" => Step::Reload,
            "if" if self.conditions.len() < DEEPEST => self.conditional()?,
            _ => return Err(unknown),
        })
    }

    fn after(&mut self, keywords: &[&str], form: &str) -> ParseResult<Locator<Quoted>> {
        self.require(keywords, form)?;
        self.locator()
    }

    fn click(&mut self, click: Click) -> ParseResult<Step<Quoted>> {
        let target = self.locator()?;
        Ok(Step::Click { click, target, holding: self.take("holding").then(|| self.quoted()).transpose()? })
    }

    fn set(&mut self) -> ParseResult<Step<Quoted>> {
        let target = self.locator()?;
        self.require(&["to"], "Set TARGET to \"VALUE\"")?;
        let mut values = vec![self.quoted()?];
        while self.take(",") {
            values.push(self.quoted()?);
        }
        Ok(Step::Set { target, values })
    }

    fn drag(&mut self) -> ParseResult<Step<Quoted>> {
        let source = self.locator()?;
        let side = Side::ALL.into_iter().find(|side| self.take(side.word()));
        let side = side
            .ok_or_else(|| self.expected("`onto`, `before` or `after`", "the sentence is: Drag TARGET onto TARGET"))?;
        Ok(Step::Drag { source, side, destination: self.locator()? })
    }

    fn conditional(&mut self) -> ParseResult<Step<Quoted>> {
        let condition = self.locator()?;
        self.require(&["appears", ","], "If TARGET appears, SENTENCE")?;
        self.conditions.push(condition.clone());
        Ok(Step::If { condition, then: Box::new(self.sentence()?) })
    }

    fn it(&mut self) -> ParseResult<Option<Locator<Quoted>>> {
        let unbound = self.expected("a target", "`it` stands only after `If TARGET appears,`");
        self.take("it").then(|| self.conditions.last().cloned().ok_or(unbound)).transpose()
    }

    fn locator(&mut self) -> ParseResult<Locator<Quoted>> {
        if let Some(it) = self.it()? {
            return Ok(it);
        }
        let mut locator = Locator { thing: self.thing()?, places: Vec::new() };
        while locator.places.len() < DEEPEST {
            if self.take("under") {
                self.take("the");
                locator.places.push(Place::Under(self.name()?));
            } else if !self.take("in") {
                break;
            } else if let Some(it) = self.it()? {
                locator.places.extend(std::iter::once(Place::In(it.thing)).chain(it.places));
                break;
            } else {
                locator.places.push(Place::In(self.thing()?));
            }
        }
        Ok(locator)
    }

    fn thing(&mut self) -> ParseResult<Thing<Quoted>> {
        self.take("the");
        let ordinal = ordinal(&self.peek().1.to_ascii_lowercase());
        if ordinal.is_some() {
            self.skip();
        }
        let word = self.peek().1.to_ascii_lowercase();
        let aliased = Role::named(&word).filter(|role| role.is_aria()).map(Noun::Role);
        let Some(noun) = Noun::all().find(|noun| noun.word() == word).or(aliased) else {
            let near =
                Noun::all().map(Noun::word).find(|known| word.len() > 3 && strsim::osa_distance(known, &word) == 1);
            return Err(
                self.expected("a role", &near.map_or(THING.to_owned(), |near| format!("did you mean `{near}`?")))
            );
        };
        self.skip();
        let containing = !matches!(noun, Noun::Css | Noun::TestId) && self.take("containing");
        let is_named = containing || noun.needs_name() || self.peek().1 == "\"";
        let name = is_named.then(|| self.name()).transpose()?.map(|text| Name { containing, text });
        Ok(Thing { ordinal, noun, name })
    }

    fn name(&mut self) -> ParseResult<Quoted> {
        let name = self.quoted()?;
        if name.text.trim().is_empty() {
            let (message, help) =
                ("this name is empty".to_owned(), "write the name, or leave the quotes out".to_owned());
            return Err(SyntaxError { span: name.span, message, help });
        }
        Ok(name)
    }

    fn quoted(&mut self) -> ParseResult<Quoted> {
        let (start, "\"") = self.peek() else {
            return Err(self.expected("a text in quotes", "put it in double quotes: \"…\""));
        };
        let wrong = |span, message: &str, help: &str| SyntaxError { span, message: message.into(), help: help.into() };
        let (mut text, mut letters) = (String::new(), self.text[start + 1..].char_indices());
        while let Some((at, letter)) = letters.next().map(|(at, letter)| (start + 1 + at, letter)) {
            text.push(match (letter, if letter == '\\' { letters.next().map(|(_, next)| next) } else { None }) {
                ('"', _) => {
                    self.at = at + 1;
                    return Ok(Quoted { text, span: start..self.at });
                }
                ('\\', Some('n')) => '\n',
                ('\\', Some(escaped @ ('"' | '\\'))) => escaped,
                ('\\', _) => {
                    return Err(wrong(
                        at..at + 1,
                        "this is no escape",
                        "they are \\\", \\\\ and \\n: write a backslash twice",
                    ));
                }
                _ => letter,
            });
        }
        Err(wrong(start..self.text.len(), "this quote is not closed", "end the text with \", on the same line"))
    }
}

fn ordinal(word: &str) -> Option<Ordinal> {
    const WORDS: [&str; 10] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    let digits = || ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending))?.parse().ok();
    let nth = WORDS.iter().position(|known| *known == word).map(|at| at + 1).or_else(digits);
    nth.filter(|nth| *nth > 0).map(Ordinal::Nth).or((word == "last").then_some(Ordinal::Last))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn read(sentence: &str) -> ParseResult<Step> {
        parse(sentence).map(|step| step.map_texts(|quoted, _| quoted.text.clone()))
    }

    fn text() -> impl Strategy<Value = String> {
        r#"[a"\\\n,.#é$\{\} n]{0,5}[a-z]"#
    }

    fn thing() -> impl Strategy<Value = Thing> {
        let ordinal = prop::option::of(prop_oneof![Just(Ordinal::Last), (1..130usize).prop_map(Ordinal::Nth)]);
        let noun = prop::sample::select(Noun::all().collect::<Vec<_>>());
        (ordinal, noun, any::<[bool; 2]>(), text()).prop_map(|(ordinal, noun, [named, containing], text)| {
            let containing = containing && !matches!(noun, Noun::Css | Noun::TestId);
            Thing { ordinal, noun, name: (named || noun.needs_name()).then_some(Name { containing, text }) }
        })
    }

    fn locator() -> impl Strategy<Value = Locator> {
        let place = prop_oneof![thing().prop_map(Place::In), text().prop_map(Place::Under)];
        (thing(), prop::collection::vec(place, 0..3)).prop_map(|(thing, places)| Locator { thing, places })
    }

    fn step() -> impl Strategy<Value = Step> {
        (0..15usize, 0..4usize, locator(), locator(), text(), any::<bool>()).prop_map(
            |(verb, n, target, other, text, flag)| {
                let step = match (verb, target.clone()) {
                    (0, target) => {
                        let click = [Click::Single, Click::Double, Click::Right][n % 3];
                        Step::Click { click, target, holding: flag.then_some(text) }
                    }
                    (1, target) => Step::Hover(target),
                    (2, target) => Step::Focus(target),
                    (3, target) => Step::ScrollTo(target),
                    (4, target) => Step::Type { text, target },
                    (5, target) => Step::Clear(target),
                    (6, target) => Step::Set { target, values: vec![text; n + 1] },
                    (7, target) => Step::Tick { target, on: flag },
                    (8, target) => Step::Expand { target, open: flag },
                    (9, target) => Step::Press { keys: text, target: flag.then_some(target) },
                    (10, target) => Step::Upload { file: text, target },
                    (11, source) => Step::Drag { source, side: Side::ALL[n % 3], destination: other.clone() },
                    (12, target) => Step::WaitFor(target),
                    (13, target) => Step::WaitUntilGone(target),
                    _ => {
                        if flag {
                            Step::GoBack
                        } else {
                            Step::Reload
                        }
                    }
                };
                match n {
                    0 => Step::If { condition: if flag { target } else { other }, then: Box::new(step) },
                    _ => step,
                }
            },
        )
    }

    proptest! {
        #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_printed_step_parses_back(step in step()) {
            prop_assert_eq!(read(&step.to_string()), Ok(step));
        }

        #[test]
        fn any_cut_of_a_sentence_is_a_step_or_an_error_inside_it(step in step(), from in 0.0..1.0f64, to in 0.0..1.0f64) {
            let sentence = step.to_string();
            let at = |share: f64| sentence.floor_char_boundary((sentence.len() as f64 * share) as usize);
            let cut = [&sentence[..at(from.min(to))], &sentence[at(from.max(to))..]].concat();
            if let Err(error) = parse(&cut) {
                prop_assert!(cut.get(error.span).is_some());
            }
        }
    }

    #[test]
    fn keywords_ignore_case_and_the_and_a_full_stop_are_allowed() {
        let said = |sentence| read(sentence).unwrap().to_string();
        assert_eq!(said("CLICK the 2nd Button \"Go\" IN the dialog."), "Click second button \"Go\" in dialog");
        let inside = "If dialog \"Offer\" appears, click button \"No\" in it";
        assert_eq!(said("if dialog \"Offer\" appears, click button \"No\" in dialog \"Offer\""), inside);
    }
}
