//! Reads a request against a page, and ranks the steps that it may mean.
//!
//! `mention` finds the spans that name texts of the page. `candidate` pairs each target with a name and a value.
//! `account` gives every other word its use, `law` strikes out what must not be, and `model` weighs the `features` of
//! the rest, against `remark`, the reading in which the words ask for nothing.

mod account;
mod candidate;
mod features;
mod index;
mod law;
mod mention;
mod model;
mod outcome;
mod remark;

pub(crate) use index::{Index, Kind, Target};
pub(crate) use law::Breach;
#[cfg(test)]
pub(crate) use model::Model;
pub(crate) use model::{Feature, Judge, MODEL};

use std::collections::HashMap;

use self::account::{Account, Use};
use self::index::Source;
use self::mention::{Mention, Mentions, Relation};
use super::english::{Fit, Phrase, Request, VOCABULARY, Verb, Word, date};
use crate::page::{Block, Click, NodeId, Observation, Spot};

/// What earlier steps leave to this one.
#[derive(Clone, Copy)]
pub(crate) struct Recall<'a> {
    pub today: jiff::civil::Date,
    /// The field that a value without a name may be for.
    pub field: Option<NodeId>,
    /// The fields that earlier steps gave a value.
    pub filled: &'a [NodeId],
    /// What was last pressed or hovered over, and the page before that.
    pub opener: Option<NodeId>,
    pub before: Option<&'a Observation>,
    /// The names of what was opened on the way here.
    pub visited: &'a [String],
    /// Whether to read what is behind a modal dialog too.
    pub sees_behind: bool,
    /// Whether to read only what the last press brought up.
    pub sees_only_new: bool,
    /// The segment before asked for nothing, and this one is of the same sentence.
    pub follows_remark: bool,
}

impl Recall<'_> {
    pub(crate) fn blank(today: jiff::civil::Date) -> Self {
        Self {
            today,
            field: None,
            filled: &[],
            opener: None,
            before: None,
            visited: &[],
            sees_behind: false,
            sees_only_new: false,
            follows_remark: false,
        }
    }

    pub(crate) fn is_new(&self, id: NodeId) -> bool {
        self.before.is_some_and(|before| before.node_of(id).is_none())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Act {
    Click(Click),
    Hover,
    Focus,
    ScrollTo,
    Tick(bool),
    Expand(bool),
    /// An empty text clears the field.
    Give(String),
    /// The words are a remark.
    Nothing,
}

/// One way to read the request.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub spot: Spot,
    pub kind: Kind,
    pub features: Vec<Feature>,
    pub fit: Option<Fit>,
    pub name: std::ops::Range<usize>,
    pub value: Vec<Word>,
    /// The words are its exact name, or a value for the field that was just pressed or is the only one, and say nothing else of it.
    pub is_plain: bool,
    /// The same, but for where it is: in the open disclosure that is named, or in the row that its own name tells.
    pub is_placed: bool,
    /// The name of the record that it is about: what "it" will be.
    pub subject: Option<String>,
}

/// A step, with all the readings that come to it.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub act: Act,
    /// How many of the request's segments it takes.
    pub segments: usize,
    /// Once weighed, the likeliest first.
    pub readings: Vec<Reading>,
    pub probability: f64,
}

impl Outcome {
    pub(crate) fn reading(&self) -> &Reading {
        &self.readings[0]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ranking {
    pub outcomes: Vec<Outcome>,
    /// Why the best-named of the candidates that were struck out was.
    pub breach: Option<(Spot, Breach)>,
    /// The controls and texts that are named whole, each with its span.
    pub named: Vec<(Spot, Kind, std::ops::Range<usize>)>,
}

struct Reader<'a> {
    index: &'a Index<'a>,
    request: &'a Request,
    recall: Recall<'a>,
    mentions: &'a Mentions<'a>,
    /// A mention of each span that names something whole, for each kind of thing that it names.
    whole: Vec<&'a Mention<'a>>,
    /// For each word, the most that it names.
    named: Vec<&'static str>,
    /// For each segment, what it looks like by itself.
    sequels: Vec<&'static str>,
    counts: HashMap<&'static str, usize>,
    /// By family and name: where the first such target leads, and whether there is another that leads elsewhere.
    namesakes: HashMap<(&'static str, &'a str), (&'a str, bool)>,
    has_dialog: bool,
}

/// The lawful outcomes, not yet weighed.
pub(crate) fn read(index: &Index<'_>, request: &Request, recall: Recall<'_>) -> Ranking {
    let visited = mention::recalled(index, recall.visited);
    let mentions = Mentions::new(index, request, &visited);
    let reader = Reader::new(index, request, recall, &mentions);
    let mut ranking = reader.overview();
    let (mut places, mut best_named) = (HashMap::new(), None);
    let is_seen = |it: &Target<'_>| reader.sees(it.spot.node) && (!recall.sees_only_new || recall.is_new(it.spot.id));
    for (place, target) in index.targets.iter().enumerate().filter(|(_, it)| is_seen(it)) {
        let mut names: Vec<_> = reader.names(place, target).into_iter().map(Some).collect();
        names.extend(reader.may_go_unnamed(target).then_some(None));
        if names.is_empty() {
            continue;
        }
        let around = mentions.around(target, &recall);
        for candidate in names.into_iter().flat_map(|name| reader.candidates(place, &around, name)) {
            let account = reader.account(candidate);
            if !reader.is_plausible(&account) {
                continue;
            }
            if let Err(breach) = reader.check(&account) {
                let merit = (account.fit(), std::cmp::Reverse(account.with(Use::Unexplained).count()));
                if breach != Breach::Misread && merit.0.is_some() && Some(merit) > best_named {
                    (best_named, ranking.breach) = (Some(merit), Some((target.spot, breach)));
                }
                continue;
            }
            let (act, reading) = (reader.act(&account), reader.reading(&account));
            // Two spellings of one date are one value.
            let dates = Some(&reading.value)
                .filter(|it| (2..7).contains(&it.len()))
                .and_then(|it| date::values(it, recall.today));
            let key = (
                dates.map_or_else(|| format!("{act:?}"), |it| it.concat()),
                reader.identity(target, &act),
                candidate.segments,
            );
            let at = *places.entry(key).or_insert(ranking.outcomes.len());
            if at == ranking.outcomes.len() {
                ranking.outcomes.push(Outcome {
                    act,
                    segments: candidate.segments,
                    readings: Vec::new(),
                    probability: 0.0,
                });
            }
            ranking.outcomes[at].readings.push(reading);
        }
    }
    ranking.outcomes.extend(reader.remark());
    ranking
}

impl<'a> Reader<'a> {
    fn new(index: &'a Index<'a>, request: &'a Request, recall: Recall<'a>, mentions: &'a Mentions<'a>) -> Self {
        let page = index.page;
        let is_seen = |node: usize| recall.sees_behind || !page.outline[node].behind;
        let kind_of = |it: &Mention<'_>| it.caption.owner.map(|owner| index.targets[owner].kind);
        let (mut whole, mut named) = (Vec::<&Mention<'_>>::new(), vec![0; request.words.len()]);
        for mention in mentions.all.iter().filter(|it| is_seen(it.caption.spot.node)) {
            let is_whole = mention.found.fit > Fit::Part && !mention.found.is_loose;
            let level =
                1 + usize::from(is_whole) * (1 + usize::from(kind_of(mention).is_some_and(|it| it != Kind::Text)));
            named[mention.found.span.clone()].iter_mut().for_each(|most| *most = level.max(*most));
            let is_same = |it: &&Mention<'_>| {
                (&it.found.span, it.found.fit, it.caption.source, kind_of(it))
                    == (&mention.found.span, mention.found.fit, mention.caption.source, kind_of(mention))
            };
            if is_whole && !whole.iter().any(is_same) {
                whole.push(mention);
            }
        }
        let sequel = |part: &std::ops::Range<usize>| {
            let own = Request::of(&request.words[part.clone()]);
            let starts = |it: &&&Mention<'_>| (part.start..part.start + own.start() + 2).contains(&it.found.span.start);
            let names = |keep: fn(Kind) -> bool| whole.iter().filter(starts).any(|it| kind_of(it).is_some_and(keep));
            let is_plain = own.verb.is_some_and(|it| {
                it.is_gesture() || matches!(it, Verb::Submit | Verb::Refrain | Verb::Confirm | Verb::Leave | Verb::Wait)
            });
            match () {
                () if is_plain || (own.verb.is_some() && names(|kind| kind != Kind::Text)) => "verb",
                () if names(Kind::is_field) => "field",
                () if whole
                    .iter()
                    .any(|it| part.contains(&it.found.span.start) && kind_of(it).is_some_and(Kind::is_field)) =>
                {
                    "has-field"
                }
                () if own.verb.is_some() => "weak-verb",
                () if names(|kind| kind != Kind::Text) => "control",
                () if own.words.iter().any(|it| it.is_literal() || it.is_any(&[":", "="])) => "value",
                () if VOCABULARY.has_phrase(Phrase::Description, &own.words) => "remark",
                () => "other",
            }
        };
        let sequels = request.parts.iter().map(sequel).collect();
        let (mut counts, mut namesakes) = (HashMap::new(), HashMap::new());
        for target in index.targets.iter().filter(|it| is_seen(it.spot.node) && it.kind != Kind::Text) {
            *counts.entry(target.kind.name()).or_default() += 1;
            let href = target.element.map_or("", |it| it.href.as_str());
            (namesakes.entry((target.kind.family(), index.label(target).map_or("", |it| it.gist.as_str()))))
                .and_modify(|(first, has_twin): &mut (&str, bool)| {
                    *has_twin |= href.is_empty() || href.ends_with('#') || *first != href
                })
                .or_insert((href, false));
        }
        let named = named.into_iter().map(|level| ["nothing", "part", "text", "control"][level]).collect();
        let has_dialog = (0..page.outline.len()).any(|at| page.block(at) == Some(Block::Dialog) && is_seen(at));
        Self { index, request, recall, mentions, whole, named, sequels, counts, namesakes, has_dialog }
    }

    fn sees(&self, node: usize) -> bool {
        self.recall.sees_behind || !self.index.page.outline[node].behind
    }

    fn count(&self, kind: Kind) -> usize {
        self.counts.get(kind.name()).copied().unwrap_or(0)
    }

    fn has_twin(&self, target: &Target<'_>) -> bool {
        let name = self.index.label(target).map_or("", |it| &it.gist);
        self.namesakes.get(&(target.kind.family(), name)).is_some_and(|(_, has_twin)| *has_twin)
    }

    fn overview(&self) -> Ranking {
        let own = self.request.parts[0].end;
        let is_name = |it: &&Mention<'_>| {
            it.found.fit > Fit::Part
                && it.found.span.start < own
                && self.sees(it.caption.spot.node)
                && (!it.found.is_loose || it.caption.source == Source::Name)
        };
        let mut named = Vec::new();
        for mention in self.mentions.all.iter().filter(is_name) {
            let Some(owner) = mention.caption.owner.map(|owner| &self.index.targets[owner]) else { continue };
            let is_telling = self.request.words[mention.found.span.clone()].iter().any(|it| !it.is_grammar());
            if is_telling && !matches!(mention.caption.source, Source::Option | Source::Value) {
                named.push((owner.spot, owner.kind, mention.found.span.clone()));
            }
        }
        Ranking { named, ..Ranking::default() }
    }

    /// Whether the first segment names a field, a toggle or an option.
    fn names_setting(&self) -> bool {
        self.whole.iter().any(|it| {
            let kind = it.caption.owner.map(|owner| self.index.targets[owner].kind);
            it.found.span.end <= self.request.parts[0].end
                && matches!(it.caption.source, Source::Name | Source::Option)
                && kind.is_some_and(|it| it.is_field() || it.is_toggle() || it == Kind::Option)
        })
    }

    /// How many other controls the span names at least as well: those of the target's family, and those of others.
    fn rivals(&self, target: &Target<'_>, name: &Mention<'_>) -> (usize, usize) {
        let mut rivals: Vec<&Target<'_>> = (self.mentions.all.iter())
            .filter(|it| it.found.span == name.found.span && it.found.fit >= name.found.fit)
            .filter(|it| !matches!(it.caption.source, Source::Value | Source::Option | Source::Hint))
            .filter_map(|it| Some(&self.index.targets[it.caption.owner?]))
            .filter(|it| it.spot != target.spot && it.kind != Kind::Text && self.sees(it.spot.node))
            .take(16)
            .collect();
        rivals.dedup_by_key(|it| it.spot);
        let alike = rivals.iter().filter(|it| it.kind.family() == target.kind.family()).count();
        (alike, rivals.len() - alike)
    }

    /// Spares the laws and the model the many candidates that the request says nothing of.
    fn is_plausible(&self, account: &Account<'_>) -> bool {
        let candidate = account.candidate;
        let is_loose =
            |at: &usize| self.request.words[*at].is_particular() && account.zones[*at] == account::Zone::Main;
        let is_told = account.contexts.iter().any(|(_, relation)| *relation < Relation::Open)
            || account.with(Use::Noun).any(|at| {
                self.request.words[at].noun().is_some_and(|it| candidate::stands_for(it, candidate.target.kind))
            })
            || account.with(Use::Ordinal).next().is_some()
            || candidate.value.is_some()
            || matches!(
                account.verb,
                Some(Verb::Submit | Verb::Confirm | Verb::Close | Verb::Search | Verb::Expand | Verb::Collapse)
            );
        candidate.name.is_some() || (is_told && account.with(Use::Unexplained).filter(is_loose).count() <= 2)
    }
}
