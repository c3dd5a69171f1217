//! The step that a lawful candidate comes to, and when two are the same step.

use super::account::{Account, Use};
use super::index::{Source, goes_by};
use super::mention::{Mention, Relation};
use super::{Act, Kind, Reader, Reading, Target};
use crate::decide::local::english::{Class, Fit, Job, Verb, spell};
use crate::page::{Block, Click, Element, Role, Spot};

impl<'a> Reader<'a> {
    pub(super) fn act(&self, account: &Account<'_>) -> Act {
        let (candidate, words) = (account.candidate, &self.request.words);
        if let Some(value) = candidate.value {
            return Act::Give(
                value.known.map_or_else(|| spell(&words[value.span()]), |it| it.caption.label.text.clone()),
            );
        }
        let (kind, element) = (candidate.target.kind, candidate.target.element);
        let checked = element.and_then(|it| it.checked);
        let pressed = element.filter(|it| it.role == Role::Button).and_then(|it| it.selected);
        let expanded = element.and_then(|it| it.expanded).filter(|_| !kind.is_field());
        // Where a label begins with the verb, as "Enable sync" does, the verb still says which way.
        let verb = self.request.verb.filter(|verb| {
            account.verb.is_some() || (account.is_named_by_verb && kind.is_toggle() && *verb != Verb::Press)
        });
        let is_own_verb = verb.is_some() && account.verb.is_none();
        let takes_away = account.is_means && words[self.request.verb_span.start].is(Class::Destructive);
        match (verb, checked.or(pressed)) {
            (Some(Verb::Hover), _) => Act::Hover,
            (Some(Verb::Focus), _) => Act::Focus,
            (Some(Verb::Scroll), _) => Act::ScrollTo,
            (Some(Verb::DoubleClick), _) => Act::Click(Click::Double),
            (Some(Verb::RightClick), _) => Act::Click(Click::Right),
            (Some(Verb::Clear | Verb::Leave), _) if kind.is_field() => Act::Give(String::new()),
            (_, Some(_)) if account.state.is_some() => {
                Act::Tick(account.state == Some(true) && (verb != Some(Verb::Off) || is_own_verb))
            }
            (Some(Verb::Off), Some(_)) if is_own_verb => {
                Act::Tick(!candidate.name.is_some_and(|it| it.caption.label.text.contains('/')))
            }
            (Some(Verb::Off | Verb::Clear), Some(_)) if !is_own_verb => Act::Tick(false),
            (Some(Verb::On), Some(_)) => Act::Tick(true),
            (Some(Verb::Press | Verb::Turn), Some(now)) if kind == Kind::Checkbox => Act::Tick(!now),
            _ if kind.is_toggle() => Act::Tick(!takes_away),
            (Some(Verb::Expand), _) if expanded.is_some() => Act::Expand(true),
            (Some(Verb::Open | Verb::Ensure), _) if expanded == Some(true) && kind == Kind::Opener => Act::Expand(true),
            (Some(Verb::Collapse | Verb::Close), _) if expanded.is_some() => Act::Expand(false),
            _ => Act::Click(Click::Single),
        }
    }

    pub(super) fn reading(&self, account: &Account<'a>) -> Reading {
        let (candidate, words) = (account.candidate, &self.request.words);
        let row = account.contexts.iter().find(|(it, relation)| *relation == Relation::Row && it.found.fit > Fit::Part);
        let subject = row.map(|(mention, _)| *mention).or(candidate.name);
        // In a box that only listens for presses, the text that is named is the place to press.
        let inner =
            candidate.name.filter(|it| it.caption.source == Source::Inner && candidate.target.kind == Kind::Clickable);
        // "Reserve" is as good as the name of a button "Reserve room".
        let is_its_verb = |name: &Mention<'_>| {
            let (label, covered) = (&name.caption.label, account.covered);
            name.caption.source == Source::Name
                && !name.found.is_loose
                && label.length() == 2
                && label.missing(covered) == 1
                && label.begins_with(covered)
        };
        // "The three-dot menu", of the one icon whose markup says so.
        let is_drawn = |name: &Mention<'_>| {
            name.caption.source == Source::Hint
                && self.index.job(candidate.target).is_some_and(|(job, _)| job == Job::Menu)
                && self.index.page.enclosing(candidate.target.spot.node, Block::Row).is_none()
                && !self.has_twin(candidate.target)
                && account.with(Use::Noun).next().is_some()
        };
        // "More options on the Birch row" says all of "More options for Birch".
        let is_in_pieces = |name: &Mention<'_>| {
            (name.caption.source, name.found.fit, account.fit()) == (Source::Name, Fit::Part, Some(Fit::Whole))
                && !name.found.is_loose
                && name.caption.label.length() > 2
        };
        let is_named = account.fit() == Some(Fit::Exact)
            || candidate.name.is_some_and(is_drawn)
            || (candidate.target.kind == Kind::Button && candidate.name.is_some_and(is_its_verb));
        let is_at_hand = candidate.name.is_none()
            && self.recall.opener == Some(candidate.target.spot.id)
            && candidate.value.is_some_and(|it| {
                it.span().start == self.request.verb_span.end
                    && words[it.span().end..account.uses.len()].iter().all(|it| it.is_any(&["instead", "there"]))
            })
            && self.whole.iter().all(|it| it.caption.owner.is_none_or(|it| !self.index.targets[it].kind.is_field()));
        let is_only = candidate.name.is_none()
            && candidate.target.kind == Kind::Textbox
            && candidate.value.is_some_and(|it| it.span().len() == 1 && words[it.span().start].is_literal())
            && account.with(Use::Noun).next().is_some()
            && self.index.targets.iter().filter(|it| it.kind.is_field() && it.kind != Kind::Select).count() == 1;
        let is_all_read = account.with(Use::Unexplained).next().is_none();
        let opens_it = |place: &Mention<'_>| {
            let (page, node) = (self.index.page, place.caption.spot.node);
            let part = page.outline[node].parent;
            let has_opened =
                self.recall.opener == Some(place.caption.spot.id) && self.recall.is_new(candidate.target.spot.id);
            place.found.fit > Fit::Part
                && page.control_at(node).is_some_and(|it| it.expanded == Some(true))
                && (has_opened
                    || page.block(part) == Some(Block::Section) && page.holds(part, candidate.target.spot.node))
        };
        Reading {
            spot: inner.map_or(candidate.target.spot, |it| it.caption.spot),
            kind: candidate.target.kind,
            features: self.features(account),
            fit: account.fit(),
            is_plain: (is_named || is_at_hand || is_only) && is_all_read && account.contexts.is_empty(),
            is_placed: is_all_read
                && match account.contexts[..] {
                    [] => candidate.name.is_some_and(is_in_pieces),
                    [(place, _)] => is_named && opens_it(place),
                    _ => false,
                },
            name: candidate.name.map_or(0..0, |it| it.found.span.clone()),
            value: candidate.value.map_or(Vec::new(), |it| words[it.span()].to_vec()),
            subject: subject.map(|it| it.caption.label.text.clone()),
        }
    }

    /// Equal for twins that do the same: links to one page, a control and the one around it, a form's two Save buttons,
    /// a dialog's two Close buttons, two search boxes.
    pub(super) fn identity(&self, target: &Target<'_>, act: &Act) -> String {
        let (index, page) = (self.index, self.index.page);
        let name = index.label(target).map_or("", |it| &it.gist);
        let is_click = *act == Act::Click(Click::Single);
        let is_same = |outer: &&Element| match act {
            Act::Give(_) => outer.role == Role::Combobox && target.kind != Kind::Search,
            _ => {
                let own = page.words(target.spot.node);
                let is_face = (outer.role, target.kind) == (Role::Link, Kind::Button)
                    && !own.is_empty()
                    && outer.name.starts_with(own);
                is_click && !outer.is_field() && (is_face || goes_by(outer, own))
            }
        };
        let outer =
            page.ancestors(target.spot.node).take(3).filter_map(|at| page.control_at(at)).filter(is_same).last();
        let Some(element) = outer.or(target.element) else { return format!("{:?}", target.spot) };
        let within = |block| page.enclosing(element.node, block);
        let is_listed = within(Block::Row).or(within(Block::Item)).is_some();
        match page.address(element) {
            Some(address) if is_click && target.kind == Kind::Link && !index.is_destructive(target) => address,
            _ if target.kind == Kind::Search && !is_listed => format!("search {name}"),
            // A slider and the box that has its number.
            _ if target.kind == Kind::Quantity && element.filled && !is_click => {
                let around = page.ancestors(element.node).find(|&at| page.controls_in(at).nth(1).is_some());
                let is_slider = |it: &&Element| it.role == Role::Slider && it.value == element.value;
                let slider = around.filter(|&at| page.controls_in(at).count() <= 3 && element.role != Role::Slider);
                format!(
                    "{:?}",
                    Spot::from(slider.and_then(|at| page.controls_in(at).find(is_slider)).unwrap_or(element))
                )
            }
            _ if element.submits && !is_listed => format!("{name} {:?}", within(Block::Form)),
            _ if within(Block::Dialog).is_some()
                && !is_listed
                && index.job(target).is_some_and(|(job, _)| job == Job::Dismiss) =>
            {
                format!("close {:?}", within(Block::Dialog))
            }
            _ => format!("{:?}", Spot::from(element)),
        }
    }
}
