//! The one scorer: how well each element fits a target, as named features.

use super::likeness::{Name, WHOLE};
use super::scope;
use super::sight::Sight;
use super::target::{Scope, Target, Way};
use super::vocabulary::Place;
use crate::page::{Action, Block, Element, Role};

/// Below this, an element is not what the goal means.
pub(super) const FITS: f32 = 0.56;
/// Closer than this, two elements tie.
const MARGIN: f32 = 0.012;
/// The name of a control that only its markup hints at, such as an icon.
const HINTED: f32 = 0.7;
/// The name of any control of the right kind, where the goal names only a kind.
const UNNAMED: f32 = 0.74;

/// What the element is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    Press,
    Open,
    /// Hover or double-click, which plain text takes as well as a control.
    Point,
    Choose,
    Toggle,
    Type,
    /// A field of any kind, or a button that opens a list of values.
    Set,
    Upload,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Features {
    /// The likeness of the goal's words and the element's best label.
    pub name: f32,
    /// Whether an element of its role can do what is asked, and is of the kind that the goal says.
    pub role: f32,
    /// How well the row or section that it is in was named.
    pub scope: f32,
    /// Less if it is covered or disabled.
    pub reach: f32,
    /// Small sums that only break ties: it has just appeared, is in the open dialog, is in the form at work.
    pub focus: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<'a> {
    pub element: &'a Element,
    pub features: Features,
    /// The reading was "both" or "all".
    pub every: bool,
}

impl<'a> Candidate<'a> {
    /// An element that only just fits, for want of any other.
    pub(super) fn guessed(element: &'a Element) -> Self {
        Self {
            element,
            features: Features { name: FITS + 0.04, role: 1.0, scope: 1.0, reach: 1.0, focus: 0.0 },
            every: false,
        }
    }

    /// Without the tie-breakers.
    pub(super) fn fit(&self) -> f32 {
        self.features.name * self.features.role * self.features.scope
    }

    pub(super) fn score(&self) -> f32 {
        self.fit() * self.features.reach + self.features.focus
    }
}

/// The elements that fit, the best first.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranking<'a>(pub Vec<Candidate<'a>>);

impl<'a> Ranking<'a> {
    pub(super) fn best(&self) -> Option<Candidate<'a>> {
        self.0.first().copied()
    }

    /// The others that are as good as the best and would do something else.
    pub(super) fn rivals(&self, sight: &Sight) -> Vec<&'a Element> {
        let Some(best) = self.best() else { return Vec::new() };
        let close = self.0[1..].iter().take_while(|other| other.score() > best.score() - MARGIN);
        close.map(|other| other.element).filter(|other| !interchangeable(sight, best.element, other)).collect()
    }
}

/// Two links to one address, a Save above and below one form, a button inside a clickable box of the same name.
fn interchangeable(sight: &Sight, one: &Element, other: &Element) -> bool {
    let page = sight.page;
    let common = sight.page.common(one.node, other.node);
    let same_address = !one.href.is_empty()
        && one.href == other.href
        && !one.href.ends_with('#')
        && !one.href.starts_with("javascript:");
    let same_form = one.submits
        && other.submits
        && page.enclosing(one.node, Block::Form) == page.enclosing(other.node, Block::Form);
    let same_row = scope::row_of(sight, one.node) == scope::row_of(sight, other.node);
    let twins = one.name == other.name && one.role == other.role && same_row;
    let bare = |element: &Element| {
        page.outline[element.node].parent == common && element.href.is_empty() && !element.is_field()
    };
    let harmless = !sight.is_destructive(one);
    same_address
        || common == one.node
        || common == other.node
        || (twins && (same_form || (bare(one) && bare(other) && harmless && one.checked.is_none())))
}

pub(super) fn rank<'a>(sight: &Sight<'a>, target: &Target, purpose: Use) -> Ranking<'a> {
    rank_among(sight, target, purpose, &|_| true)
}

pub(super) fn rank_among<'a>(
    sight: &Sight<'a>,
    target: &Target,
    purpose: Use,
    eligible: &dyn Fn(&Element) -> bool,
) -> Ranking<'a> {
    if let Some(element) = target
        .pinned
        .and_then(|id| sight.find(id))
        .filter(|element| eligible(element) && aptitude(element, purpose) > 0.0)
    {
        let features = Features { name: 1.0, role: 1.0, scope: 1.0, reach: 1.0, focus: 0.0 };
        return Ranking(vec![Candidate { element, features, every: false }]);
    }
    let was_typed = |field: &Element| {
        sight.history.iter().any(|step| {
            matches!(step.action, Action::TypeText(..)) && step.target().is_some_and(|typed| typed.id == field.id)
        })
    };
    let able: Vec<&Element> =
        sight.page.elements.iter().filter(|element| aptitude(element, purpose) > 0.0 && eligible(element)).collect();
    let mut candidates: Vec<Candidate> = target
        .ways
        .iter()
        .flat_map(|way| by_way(sight, way, purpose, &able))
        .filter(|found| !(target.guessed && found.element.is_field() && was_typed(found.element)))
        .filter(|found| found.fit() >= FITS && (!target.guessed || found.features.name >= WHOLE - 0.02))
        .collect();
    let worked_on = sight
        .history
        .iter()
        .rev()
        .find_map(|step| step.target().filter(|target| target.is_field() || target.checked.is_some()));
    let worked_on = worked_on.and_then(|field| sight.page.find(field.id));
    for candidate in &mut candidates {
        candidate.features.focus += focus(sight, candidate.element, worked_on, purpose);
    }
    candidates.sort_by(|a, b| b.score().total_cmp(&a.score()).then(b.element.in_view.cmp(&a.element.in_view)));
    let mut seen = std::collections::HashSet::new();
    candidates.retain(|candidate| seen.insert(candidate.element.index));
    if let Some(field) = worked_on
        .filter(|field| sight.last_input().and_then(|step| step.target()).is_some_and(|last| last.id == field.id))
    {
        favour_nearest(sight, field, &mut candidates);
    }
    Ranking(candidates)
}

/// Of several like buttons, the one beside the field that was just filled in is meant.
fn favour_nearest(sight: &Sight, field: &Element, candidates: &mut [Candidate]) {
    let Some(best) = candidates.first().map(Candidate::score) else { return };
    let tied = candidates.iter().take_while(|other| other.score() > best - MARGIN).count();
    let around =
        |candidate: &Candidate| sight.page.subtree(sight.page.common(field.node, candidate.element.node)).len();
    candidates[..tied].sort_by_key(around);
    if tied > 1 && around(&candidates[0]) < around(&candidates[1]) && candidates[0].element.id != field.id {
        candidates[0].features.focus += 2.0 * MARGIN;
    } else {
        candidates[..tied].sort_by(|a, b| b.score().total_cmp(&a.score()));
    }
}

fn by_way<'a>(sight: &Sight<'a>, way: &Way, purpose: Use, able: &[&'a Element]) -> Vec<Candidate<'a>> {
    let roles: Vec<&str> = way.name.nouns().flat_map(|noun| &noun.roles).map(String::as_str).collect();
    let kind = way.name.nouns().rfind(|noun| !noun.roles.is_empty()).filter(|_| way.name.is_generic());
    let listed = way.ordinal.is_some() && way.name.is_generic() && way.name.nouns().all(|noun| noun.roles.is_empty());
    let is =
        |element: &Element, roles: &[&str]| roles.contains(&element.role.name()) || roles.contains(&&*element.kind);
    let candidate = |element: &'a Element| {
        let name = match &way.pattern {
            Some(pattern) => f32::from(pattern.fits(&element.name)) * WHOLE,
            None => {
                let of_kind = listed || kind.is_some_and(|noun| noun.roles.iter().any(|role| is(element, &[role])));
                let usual = kind.is_some_and(|noun| noun.usually.contains(&element.kind));
                name(sight, &way.name, element).max(if usual {
                    UNNAMED + 0.08
                } else if of_kind {
                    UNNAMED
                } else {
                    0.0
                })
            }
        };
        let agreement = if roles.is_empty() || is(element, &roles) { 1.0 } else { 0.93 };
        let reach = if element.covered {
            0.75
        } else if element.disabled {
            0.98
        } else {
            1.0
        };
        let features = Features {
            name: name - way.doubt,
            role: aptitude(element, purpose) * agreement,
            scope: 1.0,
            reach,
            focus: 0.0,
        };
        (name >= FITS).then_some(Candidate { element, features, every: way.every })
    };
    let mut found: Vec<Candidate> = able.iter().copied().filter_map(candidate).collect();
    for scope in &way.scopes {
        if !found.is_empty() {
            found = narrow(sight, scope, found);
        }
    }
    let Some(ordinal) = way.ordinal else { return found };
    if listed {
        let row = scope::nth(&scope::records(sight), ordinal);
        found.retain(|candidate| row.is_some_and(|row| sight.page.subtree(row).contains(&candidate.element.node)));
        let first = |wanted: fn(&Element) -> bool| found.iter().copied().find(|candidate| wanted(candidate.element));
        return first(|element| element.role == Role::Link && !element.name.is_empty())
            .or(found.first().copied())
            .into_iter()
            .collect();
    }
    let best = found.iter().map(|candidate| candidate.fit() * candidate.features.reach).fold(0.0, f32::max);
    found.retain(|candidate| candidate.fit() * candidate.features.reach > best - 0.06);
    scope::nth(&found, ordinal).into_iter().collect()
}

fn name(sight: &Sight, name: &Name, element: &Element) -> f32 {
    // A page may show the very sentence of the goal.
    if name.verbal && (element.editable || (element.role == Role::Text && element.name.split(' ').count() > 3)) {
        return 0.0;
    }
    let labelled = |(label, trust): &(super::words::Label, f32)| {
        let likeness = name.likeness(label);
        // "Kettle" must not press "Delete Kettle".
        let undoes = label.words.first().is_some_and(|word| word.sense.contrary)
            && !name.is_contrary()
            && element.checked.is_none();
        let reckless =
            likeness < 0.9 && (undoes || label.is_destructive() && !name.is_destructive()) && !element.is_field();
        // Nor is "the ticket" the box "Search tickets".
        let searches = likeness < WHOLE
            && element.editable
            && label.has("search")
            && !["search", "filter", "box", "find"].iter().any(|word| name.has(word));
        if reckless || searches { 0.0 } else { likeness * trust }
    };
    let best = sight.labels(element).iter().map(labelled).fold(0.0, f32::max);
    if best < HINTED && !element.hints.is_empty() && name.is_among(sight.hints(element)) { HINTED } else { best }
}

fn aptitude(element: &Element, purpose: Use) -> f32 {
    let (role, field) = (element.role, element.is_field());
    let toggle = element.checked.is_some();
    match purpose {
        _ if role == Role::Scroller => 0.0,
        Use::Point if field => 0.9,
        Use::Point if role == Role::Clickable => 0.97,
        Use::Point => 1.0,
        Use::Press | Use::Open | Use::Choose if role == Role::Text => 0.82,
        Use::Press | Use::Open | Use::Choose
            if role == Role::Clickable || role == Role::Row || role == Role::Gridcell =>
        {
            0.95
        }
        Use::Press if field => {
            if element.editable {
                0.85
            } else {
                0.92
            }
        }
        Use::Press if toggle => 0.97,
        Use::Press => 1.0,
        Use::Open if field => {
            if element.editable {
                0.7
            } else {
                0.9
            }
        }
        Use::Open if toggle => 0.85,
        Use::Open => {
            if role == Role::Button && !element.popup && element.expanded.is_none() {
                0.96
            } else {
                1.0
            }
        }
        Use::Choose if field => 0.0,
        Use::Choose => {
            if toggle || role.is_menu_item() || role == Role::Option {
                1.0
            } else {
                0.97
            }
        }
        Use::Toggle => {
            if toggle {
                1.0
            } else if element.selected.is_some() && matches!(role, Role::Button | Role::Option) {
                0.95
            } else {
                0.0
            }
        }
        Use::Type => {
            if element.editable {
                1.0
            } else if field {
                0.88
            } else {
                0.0
            }
        }
        Use::Set if field => {
            if element.editable || element.kind == "select" {
                1.0
            } else {
                0.96
            }
        }
        Use::Set if element.popup || element.expanded.is_some() => 0.92,
        Use::Set if toggle => {
            if role == Role::Radio {
                0.0
            } else {
                0.9
            }
        }
        Use::Set => {
            if matches!(role, Role::Button | Role::Clickable) && !element.submits {
                0.76
            } else {
                0.0
            }
        }
        Use::Upload => {
            if element.kind == "file" {
                1.0
            } else if matches!(role, Role::Button | Role::Clickable | Role::Text) {
                0.85
            } else {
                0.0
            }
        }
    }
}

fn focus(sight: &Sight, element: &Element, worked_on: Option<&Element>, purpose: Use) -> f32 {
    let form = |element: &Element| sight.around(element.node, &[Block::Form, Block::Dialog, Block::Search]);
    let same_form = worked_on.is_some_and(|field| form(field).is_some() && form(field) == form(element));
    let came_with_page = sight.came_with_page(element);
    let features = [
        (0.05, sight.is_fresh(element)),
        (0.045, same_form),
        (0.02, came_with_page),
        (0.03, sight.is_in(element.node, &[Block::Dialog]) && !element.covered),
        (0.03, element.focused && element.editable && matches!(purpose, Use::Type | Use::Set)),
        (0.015, !sight.is_in(element.node, &scope::CHROME) || sight.is_in(element.node, &[Block::Main])),
        // Pressing the tab or link of the page that is already open would do nothing.
        // A press on a tree's item or a card may miss the link in it that does the work.
        (
            -0.02,
            sight
                .page
                .elements_in(element.node)
                .skip(1)
                .take(3)
                .any(|inner| inner.name == element.name && matches!(inner.role, Role::Link | Role::Button)),
        ),
        (-0.03, element.role == Role::Link && element.href == sight.page.url && !came_with_page),
        (-0.014, element.href.split_once('#').is_some_and(|(page, part)| page == sight.page.url && !part.is_empty())),
    ];
    features.iter().filter(|(_, holds)| *holds).map(|(weight, _)| weight).sum()
}

/// Keeps, for each anchor of the scope, the candidate nearest to it.
fn narrow<'a>(sight: &Sight<'a>, scope: &Scope, mut found: Vec<Candidate<'a>>) -> Vec<Candidate<'a>> {
    let (anchors, named) = if scope.anchor.is_generic() && scope.ordinal.is_none() {
        (Vec::new(), 0.0)
    } else {
        scope::anchors(sight, scope)
    };
    let reach = |candidate: &Candidate| candidate.fit() * candidate.features.reach;
    let mut nearest: Vec<(usize, Candidate)> = Vec::new();
    for anchor in anchors {
        let mut placed: Vec<_> =
            found.iter().filter_map(|&own| Some((scope::distance(sight, scope, anchor, own.element)?, own))).collect();
        let best = placed.iter().map(|(_, own)| reach(own)).fold(0.0, f32::max);
        placed.retain(|(_, own)| reach(own) > best - 0.2);
        let least = placed.iter().map(|((steps, _), _)| *steps).min().unwrap_or(0);
        placed.retain(|((steps, _), _)| *steps == least);
        // Of equals, the nearest; others differ by name, and the name decides.
        let beaten = |&(at, own): &((usize, usize), Candidate)| {
            !own.every && placed.iter().any(|(nearer, other)| *nearer < at && reach(other) >= reach(&own) - MARGIN)
        };
        nearest.extend(placed.iter().filter(|entry| !beaten(entry)).map(|(_, own)| (least, *own)));
    }
    if let Some(least) = nearest.iter().map(|(steps, _)| *steps).min() {
        let kept = |(steps, own): (usize, Candidate<'a>)| {
            let scope = own.features.scope * (0.7 + 0.3 * named) - 0.02 * (steps - least).min(5) as f32;
            Candidate { features: Features { scope, ..own.features }, ..own }
        };
        return nearest.into_iter().map(kept).collect();
    }
    if scope.ordinal.is_some() {
        return Vec::new();
    }
    if scope.is_binding() && !scope::was_entered(sight, scope) {
        // "On the issue" may only describe the page, unless the control is a row's.
        found.retain(|own| {
            scope.may_describe()
                && !sight.is_in(own.element.node, &[Block::Row])
                && !(sight.is_destructive(own.element) && scope::row_of(sight, own.element.node).is_some())
        });
        found.iter_mut().for_each(|own| own.features.scope *= 0.85);
    }
    for candidate in &mut found {
        let there = scope.place.is_none_or(|place| scope::is_at(sight, place, candidate.element));
        let strict = scope.place == Some(Place::Dialog) && sight.is_destructive(candidate.element);
        candidate.features.scope *= if there {
            1.0
        } else if strict {
            0.0
        } else {
            0.9
        } * if scope.anchor.is_generic() { 1.0 } else { 0.95 };
    }
    found
}
