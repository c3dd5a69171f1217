//! Checks that hold on one page and not on others. Pure.

mod volatile;

use std::cmp::Reverse;
use std::collections::HashSet;

use percent_encoding::percent_decode_str;
use regex::Regex;
use url::{Position, Url};

use self::volatile::{Volatile, escape};
use crate::page::wording::has_phrase;
use crate::page::{ElementQuery, Evidence, FieldState, Request, Wanted, date};
use crate::spec::yaml::{self, map, typed};
use crate::spec::{Node, Piece, pieces};
use crate::step::Templates;
use crate::text::{Redactor, normalize};

const MESSAGES: [&str; 2] = ["alert", "status"];
const HEADING: &str = "heading";
/// In characters. A longer text is more likely to be reworded than to be the result.
const LONGEST_TEXT: usize = 120;
const MOST_TEXTS: usize = 8;
/// So many of a page's first lines are compared for their order.
const MOST_ORDERED: usize = 300;
/// Of each other kind.
const MOST: usize = 3;

/// A page, and those that a check is to tell it from: the page before the steps, or after a run that went wrong.
/// All were read for [`Contrast::wanted`].
pub(crate) struct Contrast<'a> {
    pub page: &'a Evidence,
    pub others: &'a [&'a Evidence],
    /// The page a moment before, if there is such a one. What is new since then comes first.
    pub previous: Option<&'a Evidence>,
    /// Those of the page's requests and dialogs that a check would see.
    pub requests: &'a [Request],
    pub dialogs: &'a [String],
    pub start_url: &'a Url,
    /// The task's own words, and its placeholders, which stand in for their values.
    pub templates: &'a Templates,
    /// What the task has typed or chosen.
    pub values: &'a [String],
    pub redactor: &'a Redactor,
}

impl Contrast<'_> {
    pub(crate) fn wanted() -> Wanted {
        let query = |role: &str| ElementQuery { role: Some(role.to_owned()), ..ElementQuery::default() };
        let elements = MESSAGES.into_iter().chain([HEADING]).map(query).collect();
        Wanted { text: true, fields: true, elements, settled: true, ..Wanted::default() }
    }

    /// Items for `verify`, the most telling first. None has a secret, a time or a generated id in it.
    pub(crate) fn suggest(&self) -> Vec<Node> {
        let mut texts = self.new_texts();
        let lesser = texts.split_off(texts.len().min(MOST));
        let mut seen = HashSet::new();
        let kinds = [
            self.order(),
            texts,
            self.gone_texts(),
            self.address(),
            self.writes(),
            self.dialogs(),
            lesser,
            self.fields(),
        ];
        kinds.into_iter().flatten().chain(self.title()).filter(|check| seen.insert(yaml::line(check))).collect()
    }

    /// For this text in any run. `None` if nothing in it is steady.
    pub(crate) fn text_check(&self, text: &str) -> Option<Node> {
        let written = self.written(text)?;
        self.with_volatile(|volatile| {
            if !volatile.finds(&written) {
                return Some(map([("text", yaml::text(&written))]));
            }
            let pattern = volatile.pattern(&written);
            let words = pattern.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1);
            (words.count() >= 2).then(|| map([("text_matches", yaml::text(pattern))]))
        })
    }

    /// For the one field that has this name.
    pub(crate) fn named_field_check(&self, name: &str) -> Option<Node> {
        let name = normalize(name).trim_end_matches([':', '*', ' ']).to_lowercase();
        let mut named = self.page.fields.iter().filter(|field| !field.piece && label_of(field).to_lowercase() == name);
        self.field_check(named.next().filter(|_| named.next().is_none())?)
    }

    /// That the field is as it is now.
    fn field_check(&self, field: &FieldState) -> Option<Node> {
        let state = match (field.checked, &field.value) {
            _ if field.password => return None,
            (Some(checked), _) => ("checked", typed(checked)),
            (None, value) => ("value", self.steady(value.as_ref()?)?),
        };
        let label = Some(label_of(field)).filter(|label| !label.is_empty())?;
        Some(map([("field", map([("label", self.steady(&label)?), state]))]))
    }

    /// As a task file would have it, unless it will not be the same again.
    pub(crate) fn steady(&self, text: &str) -> Option<Node> {
        self.written(text).filter(|text| !self.with_volatile(|volatile| volatile.finds(text))).map(yaml::text)
    }

    fn written(&self, text: &str) -> Option<String> {
        (!self.redactor.finds(text)).then(|| self.templates.written_text(text))
    }

    fn with_volatile<T>(&self, read: impl FnOnce(Volatile<'_>) -> T) -> T {
        let writes = self.requests.iter().filter(|request| request.writes()).map(|request| &request.url);
        let addresses = writes.chain([&self.page.url]).filter_map(|url| Url::parse(url).ok());
        let ids = addresses.flat_map(|url| {
            let route = format!("{}/{}", url.path(), url.fragment().unwrap_or_default());
            route.split('/').filter(|part| is_number(part)).map(str::to_owned).collect::<Vec<_>>()
        });
        let is_given = |words: &str| {
            let mut dates = self.values.iter().filter_map(|value| date::iso(value));
            self.templates.mentions(words) || dates.any(|day| date::spellings(words, day).iter().any(|it| it.has_day))
        };
        read(Volatile { is_given: &is_given, ids: ids.collect() })
    }

    /// Only those for the page's alerts and status messages.
    pub(crate) fn messages(&self) -> Vec<Node> {
        self.text_checks(&self.lines_of(&MESSAGES), MOST)
    }

    fn lines_of(&self, roles: &[&str]) -> Vec<String> {
        let asked = self.page.elements.iter().filter(|(query, _)| roles.contains(&query.role.as_deref().unwrap_or("")));
        asked.flat_map(|(_, found)| found.iter().flatten()).flat_map(|found| lines(&found.text_written)).collect()
    }

    fn text_checks(&self, lines: &[String], most: usize) -> Vec<Node> {
        let elsewhere: Vec<String> = self.others.iter().flat_map(|other| texts(other)).collect();
        let check = |line: &String| self.text_check(line).filter(|check| !might_hold(check, line, &elsewhere));
        lines.iter().filter_map(check).take(most).collect()
    }

    fn new_texts(&self) -> Vec<Node> {
        let (messages, headings) = (self.lines_of(&MESSAGES), self.lines_of(&[HEADING]));
        let previous = self.previous.map(|page| lines(&page.text_written)).unwrap_or_default();
        let is_label = |line: &String| self.page.fields.iter().any(|field| normalize(&field.name) == *line);
        // After a write the page tells of it in a sentence, and its totals will be others in the next run.
        let (wrote, [whole, _]) = (self.requests.iter().any(Request::writes), texts(self.page));
        let merit = |line: &String| {
            let words = line.split(' ').count();
            let is_common = whole.matches(line.as_str()).count() > 1 && self.values.contains(line);
            let quotes = !is_common && self.values.iter().any(|value| value.len() > 2 && has_phrase(line, value));
            8 * usize::from(messages.contains(line))
                + 5 * usize::from(!previous.contains(line))
                + 4 * usize::from(quotes)
                + 3 * usize::from(headings.first() == Some(line))
                + 4 * usize::from(wrote && words >= 3 && line.ends_with(['.', '!']))
                + 2 * usize::from(
                    !wrote && line.contains(|c: char| c.is_ascii_digit()) && line.contains(char::is_alphabetic),
                )
                + usize::from(headings.contains(line) || words >= 4)
        };
        let mut lines = lines(&self.page.text_written);
        lines.retain(|line| !is_label(line));
        lines.sort_by_cached_key(|line| Reverse(merit(line)));
        self.text_checks(&lines, MOST_TEXTS)
    }

    /// Of two texts that have changed places, as after sorting or dragging. It holds whatever comes between them.
    fn order(&self) -> Vec<Node> {
        let Some(like) = self.same_page() else { return Vec::new() };
        let ([now, _], [then, _]) = (texts(self.page), texts(like));
        let mut lines = lines(&self.page.text_written);
        lines.truncate(MOST_ORDERED);
        let is_single = |line: &String| [&now, &then].iter().all(|text| text.matches(line.as_str()).count() == 1);
        lines.retain(|line| is_single(line) && self.steady(line).is_some());
        let places: Vec<_> = lines.iter().map(|line| then.find(line.as_str())).collect();
        let pairs = (0..lines.len()).flat_map(|first| (first + 1..lines.len()).rev().map(move |last| (first, last)));
        let check = |(first, last): (usize, usize)| {
            let [first, last] =
                [first, last].map(|at| self.written(&lines[at]).map(|it| self.with_volatile(|v| v.pattern(&it))));
            Some(map([("text_matches", yaml::text(format!("{} .*{}", first?, last?)))]))
        };
        let elsewhere: Vec<String> = self.others.iter().flat_map(|other| texts(other)).collect();
        let swapped = pairs.filter(|&(first, last)| places[first] > places[last]).take(MOST);
        swapped.filter_map(check).find(|check| !might_hold(check, "", &elsewhere)).into_iter().collect()
    }

    /// Of the others, one with this page's path.
    fn same_page(&self) -> Option<&Evidence> {
        let path = |page: &Evidence| Url::parse(&page.url).map(|url| url.path().to_owned()).ok();
        self.others.iter().copied().find(|other| path(other) == path(self.page))
    }

    /// Only where the page has stayed: a text is always gone from another.
    fn gone_texts(&self) -> Vec<Node> {
        let Some(like) = self.same_page() else { return Vec::new() };
        let (here, others) = (texts(self.page), self.others.iter().map(|other| texts(other)).collect::<Vec<_>>());
        let has = |texts: &[String; 2], line: &String| texts.iter().any(|text| text.contains(line));
        let mut gone = lines(&like.text_written);
        gone.retain(|line| !has(&here, line) && others.iter().all(|other| has(other, line)));
        gone.sort_by_key(|line| !self.templates.mentions(line));
        gone.iter().filter_map(|line| Some(map([("no_text", self.steady(line)?)]))).take(2).collect()
    }

    fn address(&self) -> Vec<Node> {
        let check = || {
            let url = Url::parse(&self.page.url).ok().filter(|url| url.scheme().starts_with("http"))?;
            let from =
                if url.origin() == self.start_url.origin() { Position::BeforePath } else { Position::BeforeScheme };
            let route = format!("{}/{}", url.path(), url.fragment().unwrap_or_default());
            let whole =
                self.steady(&url[from..]).filter(|_| !route.split('/').any(is_number) && url.username().is_empty());
            if let Some(whole) = whole.filter(|_| !url.path().starts_with("//")) {
                let sorted = |url: &Url| {
                    let mut pairs: Vec<_> = url.query_pairs().into_owned().collect();
                    pairs.sort();
                    (url.path().to_owned(), pairs, url.fragment().unwrap_or_default().to_owned())
                };
                let mut others = self.others.iter().filter_map(|other| Url::parse(&other.url).ok());
                return others.all(|other| sorted(&other) != sorted(&url)).then(|| map([("url", whole)]));
            }
            let route = url.fragment().filter(|fragment| fragment.contains('/'));
            let route =
                route.map_or(url.path().to_owned(), |route| format!("#{}", route.split('?').next().unwrap_or("")));
            let pattern = self.path_pattern(&route).filter(|_| route != "/")?;
            let regex = loose_regex(&pattern)?;
            (!self.others.iter().any(|other| regex.is_match(&decoded(&other.url))))
                .then(|| map([("url_matches", yaml::text(pattern))]))
        };
        check().into_iter().collect()
    }

    /// A regex for this path in any run.
    pub(crate) fn path_pattern(&self, path: &str) -> Option<String> {
        let part = |part: &str| match self.written(&decoded(part)) {
            _ if is_number(part) => Some(r"\d+".to_owned()),
            Some(written) if self.with_volatile(|volatile| volatile.finds(&written)) => Some("[^/]+".to_owned()),
            Some(written) if written.contains("${") => Some("[^/]+".to_owned()),
            written => written.as_deref().map(escape),
        };
        Some(path.split('/').map(part).collect::<Option<Vec<_>>>()?.join("/"))
    }

    fn writes(&self) -> Vec<Node> {
        let check = |request: &Request| {
            let status = request.status.filter(|status| *status < 400)?;
            let pattern = self.path_pattern(Url::parse(&request.url).ok()?.path())?;
            let regex = loose_regex(&pattern)?;
            let mut elsewhere = self.others.iter().flat_map(|other| &other.activity.requests);
            let is_alike = |other: &Request| {
                (&other.method, other.status) == (&request.method, request.status)
                    && regex.is_match(&decoded(&other.url))
            };
            let keys = [
                ("method", yaml::text(&request.method)),
                ("url_matches", yaml::text(pattern)),
                ("status", typed(status)),
            ];
            (!elsewhere.any(is_alike)).then(|| map([("request", map(keys))]))
        };
        self.requests.iter().rev().filter(|request| request.writes()).filter_map(check).take(MOST).collect()
    }

    fn dialogs(&self) -> Vec<Node> {
        let elsewhere: Vec<_> =
            self.others.iter().flat_map(|other| &other.activity.dialogs).map(|it| normalize(it)).collect();
        let messages = self.dialogs.iter().map(|message| normalize(message));
        let new = messages.filter(|message| is_telling(message) && !elsewhere.iter().any(|it| it.contains(message)));
        new.filter_map(|message| Some(map([("dialog", self.steady(&message)?)]))).take(MOST).collect()
    }

    fn fields(&self) -> Vec<Node> {
        let label = |field: &FieldState| label_of(field).to_lowercase();
        let is_news = |field: &&FieldState| {
            let named = |other: &&FieldState| !other.piece && label(other) == label(field);
            let before: Vec<_> = self.others.iter().flat_map(|other| &other.fields).filter(named).collect();
            let was_set = field.value.as_ref().is_some_and(|value| self.templates.mentions(value))
                || (field.checked == Some(true) && self.templates.mentions(&label(field)));
            !field.piece
                && self.page.fields.iter().filter(named).count() == 1
                && (was_set || !before.is_empty())
                && before.iter().all(|other| match field.checked {
                    Some(_) => other.checked != field.checked,
                    None => other.value != field.value,
                })
        };
        self.page.fields.iter().filter(is_news).filter_map(|field| self.field_check(field)).take(MOST).collect()
    }

    fn title(&self) -> Option<Node> {
        let title = normalize(&self.page.title);
        let is_new = is_telling(&title) && self.others.iter().all(|other| normalize(&other.title) != title);
        Some(map([("title", self.steady(&title).filter(|_| is_new)?)]))
    }
}

/// A custom select may be named after what it shows, and a field may have no name but the words beside it.
fn label_of(field: &FieldState) -> String {
    let is_label = |name: &&String| !name.is_empty() && Some(*name) != field.value.as_ref();
    let label = std::iter::once(&field.name).chain(&field.aliases).find(is_label).unwrap_or(&field.name);
    normalize(label).trim_end_matches([':', '*', ' ']).to_owned()
}

/// Whether the check for this line might hold on one of the texts.
fn might_hold(check: &Node, line: &str, texts: &[String]) -> bool {
    let pattern = check.entry("text_matches").map(|(_, pattern)| loose_regex(pattern.text()));
    texts.iter().any(|text| match &pattern {
        Some(regex) => regex.as_ref().is_none_or(|regex| regex.is_match(text)),
        None => text.contains(line),
    })
}

/// A placeholder is taken to fit anything.
fn loose_regex(pattern: &str) -> Option<Regex> {
    let pieces = pieces(pattern)?.into_iter().map(|piece| match piece {
        Piece::Literal(text) => text,
        Piece::Placeholder(_) => ".+".to_owned(),
    });
    Regex::new(&pieces.collect::<String>()).ok()
}

fn texts(page: &Evidence) -> [String; 2] {
    [normalize(&page.text_written), normalize(&page.text_shown)]
}

fn lines(text: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    text.lines().map(normalize).filter(|line| is_telling(line) && seen.insert(line.clone())).collect()
}

fn is_telling(text: &str) -> bool {
    text.chars().filter(|c| c.is_alphanumeric()).count() >= 3 && text.chars().count() <= LONGEST_TEXT
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_digit())
}

fn decoded(url: &str) -> String {
    percent_decode_str(url).decode_utf8_lossy().into_owned()
}
