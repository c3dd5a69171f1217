//! A control as a lock file describes it, and how it is found again.

use std::fmt;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::calendar;
use super::clue::{self, Kind, Place};
use super::template::{Templates, Usage};
use crate::page::{Block, Element, Observation};

/// A control, by what a person would call it. It must fit exactly one control of the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Target {
    pub role: String,
    /// Its accessible name, else its placeholder.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Instead of a name: the date that it stands for in a calendar, which is paged to that month.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
    /// The title of its dialog, empty if that has none. Left out, it is in no dialog.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialog: Option<String>,
    /// The title of its frame, empty if that has none. Left out, it is in no frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<String>,
    /// Phrases right next to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beside: Vec<String>,
    /// Phrases of its own row, item, card or section.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<String>,
    /// Headings, labels, columns and landmarks that it falls under.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub under: Vec<String>,
    /// The phrase just before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<String>,
    /// Where it leads.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub href: Vec<String>,
    /// Words from its markup, where the page shows nothing that tells it apart.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hint: Vec<String>,
    /// Its form has this submit button more than once, and any of them will do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub twins: bool,
}

impl Target {
    fn clues(&self, kind: Kind) -> &[String] {
        [&self.beside, &self.within, &self.under, &self.after, &self.href, &self.hint][kind as usize]
    }

    fn add(&mut self, kind: Kind, clue: String) {
        let Self { beside, within, under, after, href, hint, .. } = self;
        [beside, within, under, after, href, hint][kind as usize].push(clue);
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.day {
            Some(day) => write!(f, "the day {day}")?,
            None => write!(f, "{} \"{}\"", self.role, self.name)?,
        }
        for (kind, word) in Kind::ALL.into_iter().zip(["beside", "within", "under", "after", "to", "marked"]) {
            self.clues(kind).iter().try_for_each(|clue| write!(f, " {word} \"{clue}\""))?;
        }
        for (noun, title) in [("dialog", &self.dialog), ("frame", &self.frame)] {
            match title.as_deref() {
                Some("") => write!(f, " in a {noun}")?,
                Some(title) => write!(f, " in the {noun} \"{title}\"")?,
                None => {}
            }
        }
        Ok(())
    }
}

/// One page, read with one goal's variables.
#[derive(Clone, Copy)]
pub(super) struct Finder<'a> {
    pub page: &'a Observation,
    pub templates: &'a Templates,
}

impl<'a> Finder<'a> {
    /// The controls that fit. Several that do the same count as one.
    pub(super) fn find(self, target: &Target) -> Vec<&'a Element> {
        let likes = self.likes(target);
        let nodes: Vec<usize> = likes.iter().map(|like| like.node).collect();
        let mut found: Vec<&Element> = likes.into_iter().filter(|like| self.fits(target, like, &nodes)).collect();
        if found.iter().any(|element| !element.covered) {
            found.retain(|element| !element.covered);
        }
        if found.windows(2).all(|pair| self.same_link(pair) || (target.twins && self.same_submit(pair))) {
            found.truncate(1);
        }
        found
    }

    /// A description that fits this control alone, if the page gives enough for one.
    pub(super) fn describe(self, element: &'a Element, today: Date) -> Option<Target> {
        let mut target = self.outline(element, today);
        let likes = self.likes(&target);
        let nodes: Vec<usize> = likes.iter().map(|like| like.node).collect();
        let place = Place { page: self.page, element, likes: &nodes };
        for (kind, clue) in self.anchors(&place, &target) {
            target.add(kind, self.template(&clue));
        }
        let is_rival = |like: &&Element| like.index != element.index && !self.same_link(&[element, like]);
        let rivals = likes.iter().copied().filter(is_rival).filter(|like| self.fits(&target, like, &nodes));
        let rivals = if likes.len() > 1 { rivals.collect() } else { Vec::new() };
        for (kind, clue) in self.tell_apart(&place, rivals) {
            target.add(kind, self.template(&clue));
        }
        target.twins = self.find(&target).len() > 1;
        let [found] = self.find(&target)[..] else { return None };
        let pair = [element, found];
        let same = found.index == element.index || self.same_link(&pair) || self.same_submit(&pair);
        (same || target.day.is_some()).then_some(target)
    }

    /// The control without clues.
    pub(super) fn outline(self, element: &Element, today: Date) -> Target {
        let days = if has_digit(&element.name) { calendar::days(self.page) } else { Vec::new() };
        let day = days.iter().find(|day| day.element.index == element.index).and_then(|day| {
            self.templates.date_where(|date| day.is(date)).or_else(|| Some(day.date(today)?.to_string()))
        });
        // A calendar's dialog is often titled by the month on show.
        let undated = |title: String| if super::date::read(&title).is_some() { String::new() } else { title };
        let dialog = clue::dialog(self.page, element.node).map(undated);
        Target {
            role: element.role.clone(),
            name: if day.is_some() { String::new() } else { self.template(label(element)) },
            day,
            dialog: dialog.map(|title| self.template(&title)),
            frame: clue::frame(self.page, element.node).map(|title| self.template(&title)),
            ..Target::default()
        }
    }

    pub(super) fn date(self, target: &Target) -> Option<Date> {
        self.templates.expand(target.day.as_ref()?).ok()?.parse().ok()
    }

    /// Whether the page's text is what the template stands for.
    pub(super) fn reads(self, template: &str) -> impl Fn(&str) -> bool + use<'a> {
        let wanted = self.templates.expand(template).ok().map(|text| self.comparable(&text));
        move |text| wanted.as_ref().is_some_and(|wanted| *wanted == self.comparable(text))
    }

    pub(super) fn template(self, text: &str) -> String {
        self.templates.generalize(&self.portless(text), Usage::Matched)
    }

    fn comparable(self, text: &str) -> String {
        self.templates.comparable(&self.portless(text))
    }

    /// A served folder has another port in every run.
    fn portless(self, text: &str) -> String {
        let address = self.page.url.split('/').nth(2).unwrap_or_default();
        match address.rsplit_once(':') {
            Some((host, _)) if text.contains(address) => text.replace(address, host),
            _ => text.to_owned(),
        }
    }

    /// The controls of the target's role and name, wherever they are.
    fn likes(self, target: &Target) -> Vec<&'a Element> {
        let Some(date) = self.date(target) else {
            let named = self.reads(&target.name);
            let fits =
                |element: &&Element| target.day.is_none() && element.role == target.role && named(label(element));
            return self.page.elements.iter().filter(fits).collect();
        };
        let days = calendar::days(self.page).into_iter().filter(|day| day.is(date));
        let (fillers, proper): (Vec<_>, Vec<_>) = days.partition(|day| day.filler);
        let days = if proper.is_empty() { fillers } else { proper };
        days.into_iter().map(|day| day.element).collect()
    }

    fn fits(self, target: &Target, element: &Element, likes: &[usize]) -> bool {
        let titled = |wanted: &Option<String>, title: Option<String>| match (wanted, title) {
            (Some(wanted), Some(title)) => wanted.is_empty() || self.reads(wanted)(&title),
            (wanted, title) => wanted.is_none() && title.is_none(),
        };
        let place = Place { page: self.page, element, likes };
        let has_clues = |kind: Kind| {
            let shown = if target.clues(kind).is_empty() { Vec::new() } else { place.clues(kind) };
            target.clues(kind).iter().map(|clue| self.reads(clue)).all(|reads| shown.iter().any(|text| reads(text)))
        };
        titled(&target.dialog, clue::dialog(self.page, element.node))
            && titled(&target.frame, clue::frame(self.page, element.node))
            && Kind::ALL.into_iter().all(has_clues)
    }

    /// Clues that are kept even without a rival, lest the description one day fit another record's control.
    fn anchors(self, place: &Place<'_>, target: &Target) -> Vec<(Kind, String)> {
        let element = place.element;
        if target.day.is_some() {
            return Vec::new();
        }
        let subjects = place.subjects();
        let mentioned = subjects.iter().filter(|(words, _)| self.templates.mentions(words)).max_by_key(|it| it.0.len());
        let subject = mentioned.or_else(|| subjects.iter().find(|(words, is_title)| *is_title && !has_digit(words)));
        let kind = |words| if place.clues(Kind::Beside).contains(words) { Kind::Beside } else { Kind::Within };
        let subject = subject.map(|(words, _)| (kind(words), words.clone()));
        let is_icon = target.name.is_empty() && matches!(element.role.as_str(), "button" | "link" | "clickable");
        let hints = || element.hints.iter().filter(|hint| is_icon && !has_digit(hint));
        let hint = hints().find(|hint| self.templates.mentions(hint)).or_else(|| hints().next_back());
        let in_record = [Block::Row, Block::Item].iter().any(|it| self.page.enclosing(element.node, *it).is_some());
        let is_bare = target.name.is_empty() && !in_record && (element.editable || element.role == "combobox");
        let lead = is_bare.then(|| place.clues(Kind::After)).into_iter().flatten().find(|words| !has_digit(words));
        let others = [(Kind::After, lead), (Kind::Hint, hint.cloned())];
        subject.into_iter().chain(others.into_iter().filter_map(|(kind, clue)| Some((kind, clue?)))).collect()
    }

    /// Few and stable clues that the rivals lack: what the goal mentions first, and what has no digits before what has.
    fn tell_apart(self, place: &Place<'_>, rivals: Vec<&Element>) -> Vec<(Kind, String)> {
        let all = |element| {
            let place = Place { element, ..*place };
            Kind::ALL.into_iter().flat_map(|kind| place.clues(kind).into_iter().map(move |clue| (kind, clue))).collect()
        };
        let comparable = |clues: Vec<(Kind, String)>| -> Vec<(Kind, String)> {
            clues.into_iter().map(|(kind, clue)| (kind, self.comparable(&clue))).collect()
        };
        let mut rivals: Vec<_> = rivals.into_iter().map(|rival| comparable(all(rival))).collect();
        let mut own: Vec<(Kind, String)> = if rivals.is_empty() { Vec::new() } else { all(place.element) };
        own.sort_by_key(|(kind, clue)| (*kind >= Kind::After, !self.templates.mentions(clue), has_digit(clue)));
        let mut chosen = Vec::new();
        loop {
            let keys = comparable(own.clone());
            let sharing = |at: &usize| rivals.iter().filter(|rival| rival.contains(&keys[*at])).count();
            let helps = |at: &usize| sharing(at) < rivals.len();
            let mentioned =
                (0..own.len()).filter(|at| own[*at].0 < Kind::After && self.templates.mentions(&own[*at].1));
            let shown = (0..own.len()).filter(|at| own[*at].0 < Kind::After);
            let best = (mentioned.filter(helps).min_by_key(sharing))
                .or_else(|| shown.filter(helps).min_by_key(sharing))
                .or_else(|| (0..own.len()).filter(helps).min_by_key(sharing));
            let Some(best) = best else { return chosen };
            rivals.retain(|rival| rival.contains(&keys[best]));
            chosen.push(own.remove(best));
        }
    }

    fn same_link(self, pair: &[&Element]) -> bool {
        pair[0].href == pair[1].href && pair[0].href != self.page.url && clue::address(self.page, pair[0]).is_some()
    }

    fn same_submit(self, pair: &[&Element]) -> bool {
        let scope =
            |element: &Element| [Block::Form, Block::Row, Block::Item].map(|it| self.page.enclosing(element.node, it));
        pair[0].submits && pair[1].submits && scope(pair[0])[0].is_some() && scope(pair[0]) == scope(pair[1])
    }
}

pub(super) fn label(element: &Element) -> &str {
    if element.name.is_empty() { &element.placeholder } else { &element.name }
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}
