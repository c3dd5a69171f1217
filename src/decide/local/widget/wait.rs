//! Waiting for a text to come or to go, which is a step like any other.

use crate::decide::local::plan::{Move, Plan, Scene};
use crate::decide::local::scope;
use crate::decide::local::target::{Scope, Target};
use crate::step::{Finder, Locator, Name, Noun, Order, Ordinal, Step, Thing};

/// In seconds.
const PATIENCE: f32 = 10.0;

fn text(words: &str, containing: bool, ordinal: Option<Ordinal>) -> Locator {
    let name = Some(Name { containing, text: words.to_owned() });
    Locator { thing: Thing { ordinal, noun: Noun::Text, name }, places: Vec::new() }
}

pub(super) fn until_shown(scene: Scene, target: &Target) -> Plan {
    let (page, plan) = (scene.sight.page, super::pointer::locate(scene, target));
    let named = |way: &crate::decide::local::target::Way| Scope { anchor: way.name.clone(), ..Scope::default() };
    let mut anchors = target.ways.iter().flat_map(|way| scope::anchors(scene.sight, &named(way)).0);
    let Some(anchor) = anchors.find(|&at| !page.outline[at].behind).filter(|_| !plan.is_missing()) else { return plan };
    // The goal's own words hold on another day, where the rest of the page's text may not.
    let finder = Finder::new(page);
    let said =
        [(false, None), (true, None), (true, Some(Ordinal::Nth(1)))].map(|(part, nth)| text(&target.text, part, nth));
    let said = said.into_iter().find(|locator| finder.resolve(locator).len() == 1).map(Step::WaitFor);
    Plan {
        next: Move::Drive(Box::new(Order { holds: true, said, ..Order::of(Step::WaitFor(page.spot(anchor))) })),
        ..plan
    }
}

pub(super) fn until_gone(scene: Scene, words: &str) -> Plan {
    let locator = text(words, true, None);
    if Finder::seeing_behind(scene.sight.page).resolve(&locator).is_empty() {
        let said = Some(Step::WaitUntilGone(locator));
        return Plan::sure(Move::Drive(Box::new(Order { holds: true, said, ..Order::default() })));
    }
    scene.wait_up_to(PATIENCE).unwrap_or_else(|| Plan::sure(Move::Refuse(format!("\"{words}\" is still there"))))
}
