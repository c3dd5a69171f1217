//! What things on a page are called, and whether that fits a name.

use std::cell::OnceCell;

use jiff::civil::Date;

use super::Name;
use crate::page::{Block, Element, NameSource, Observation, date, wording};
use crate::text::normalize;

/// A container with more nodes is not named by all of its text.
const LARGEST_WHOLE: usize = 60;

/// How freely a name is read. Each is tried only if nothing fits by the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reading {
    Literal,
    /// A trailing "required" or "optional" is ignored, and so are the spelling of a date and the page's own port.
    Equivalent,
    /// A word from an icon's markup names a control that has no name.
    Hinted,
}

/// Without case, a trailing `:` or `*`, and the difference between straight and typographic quotes.
pub(super) fn fold(text: &str) -> String {
    let text = match text.is_ascii() {
        true => text.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase(),
        false => normalize(text).to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\""),
    };
    match text.trim_end_matches([':', '：', '*', ' ']).trim_start_matches("* ") {
        "" => text,
        kept => kept.to_owned(),
    }
}

/// A served folder has another port in every run.
pub(super) fn portless(page: &Observation, text: &str) -> String {
    let address = page.url.split('/').nth(2).unwrap_or_default();
    match address.rsplit_once(':') {
        Some((host, _)) if text.contains(address) => text.replace(address, host),
        _ => text.to_owned(),
    }
}

/// A name, ready to be compared with the folded texts of one page.
pub(super) struct WantedName<'a> {
    page: &'a Observation,
    containing: bool,
    pub reading: Reading,
    pub text: String,
    /// The days that it spells as ISO does, and a month that it spells with its year.
    dates: Vec<Date>,
}

impl<'a> WantedName<'a> {
    pub(super) fn new(page: &'a Observation, name: &Name, reading: Reading) -> Self {
        let text = fold(&name.text);
        let mut wanted = Self { page, containing: name.containing, reading, text, dates: Vec::new() };
        if reading > Reading::Literal {
            let days = wanted.text.split(|c: char| !c.is_ascii_digit() && c != '-').filter_map(date::iso);
            let month = date::read(&wanted.text).and_then(|told| Date::new(told.year?, told.month, 1).ok());
            wanted.dates = days.chain(month).collect();
            wanted.text = wanted.equivalent(&wanted.text);
        }
        wanted
    }

    pub(super) fn whole(page: &'a Observation, text: &str, reading: Reading) -> Self {
        Self::new(page, &Name { containing: false, text: text.to_owned() }, reading)
    }

    pub(super) fn is_containing(&self) -> bool {
        self.containing
    }

    pub(super) fn fits(&self, folded: &str) -> bool {
        let compare = |text: &str| if self.containing { text.contains(&self.text) } else { text == self.text };
        !folded.is_empty()
            && (compare(folded) || (self.reading > Reading::Literal && compare(&self.equivalent(folded))))
    }

    fn equivalent(&self, folded: &str) -> String {
        let mut text = portless(self.page, without_note(folded));
        for day in &self.dates {
            for spelling in date::spellings(&text, *day).into_iter().rev() {
                let form = if spelling.has_day { "%Y-%m-%d" } else { "%B %Y" };
                text.replace_range(spelling.range, &day.strftime(form).to_string().to_lowercase());
            }
        }
        text
    }

    /// Whether all its words are among those of the control's markup, or it is the word for the control's sign.
    pub(super) fn is_hinted(&self, control: &Element) -> bool {
        let is_unnamed = control.is_bare_icon() || (control.name.is_empty() && control.holds_value());
        let mut words = self.text.split([' ', '-', '_']);
        let is_close = self.text == "close" && wording::DISMISSAL.contains(&control.name.as_str());
        self.reading == Reading::Hinted
            && is_unnamed
            && (is_close || words.all(|word| control.hints.iter().any(|it| it == word)))
    }
}

/// "Email" of "email (required)".
fn without_note(folded: &str) -> &str {
    let bare = folded.trim_end_matches([')', ']', '.']);
    let kept = ["required", "optional"].iter().find_map(|note| bare.strip_suffix(note));
    let kept = kept.filter(|kept| !kept.ends_with(char::is_alphanumeric));
    kept.map(|kept| kept.trim_end_matches([' ', '(', '[', ',', '-', '–', ':', '*']))
        .filter(|kept| !kept.is_empty())
        .unwrap_or(folded)
}

/// What the control goes by, the best to write first.
pub(super) fn names_of(control: &Element) -> Vec<&str> {
    let (name, shown) = (control.name.as_str(), control.visible_text());
    let is_worded = |text: &str| text.contains(char::is_alphanumeric);
    let mut names = vec![name];
    if control.holds_value() {
        names.extend(control.aliases.iter().map(String::as_str));
        names.extend((!control.is_field()).then_some(shown));
        names.extend((name.is_empty() || control.name_source == NameSource::Nearby).then_some(&*control.placeholder));
    } else {
        // An icon's word comes before or after what is written.
        let has_icon = is_worded(shown)
            && shown.contains(char::is_alphabetic)
            && (name.ends_with(shown) && !name.starts_with(char::is_uppercase));
        names.insert(usize::from(!has_icon), shown);
        names.extend(control.aliases.iter().map(String::as_str));
    }
    if !(is_worded(shown) || control.holds_value() && is_worded(name)) {
        names.push(&control.description);
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The folded texts of one page, each worked out when it is first asked for.
pub(super) struct Names<'a> {
    page: &'a Observation,
    names: Vec<OnceCell<Vec<String>>>,
    texts: Vec<OnceCell<String>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(page: &'a Observation) -> Self {
        let nodes = page.outline.len();
        Self { page, names: vec![OnceCell::new(); nodes], texts: vec![OnceCell::new(); nodes] }
    }

    /// A control's names; a container's label and heading.
    pub(super) fn of(&self, node: usize) -> &[String] {
        let page = self.page;
        self.names[node].get_or_init(|| match page.control_at(node) {
            Some(control) => names_of(control).into_iter().map(fold).collect(),
            None if page.is_text(node) => Vec::new(),
            None if matches!(page.block(node), Some(Block::Box | Block::Overlay)) => vec![fold(page.words(node))],
            None => page.title(node).iter().map(|title| fold(title)).collect(),
        })
    }

    /// All the text that a node shows; none of a large one.
    pub(super) fn text(&self, node: usize) -> &str {
        let is_small = self.page.subtree(node).len() <= LARGEST_WHOLE;
        self.texts[node].get_or_init(|| if is_small { fold(&self.page.whole_text(node)) } else { String::new() })
    }
}
