//! The two menus that people know by their job and not by a name: the application's own, and the user's.

use crate::decide::local::likeness::Name;
use crate::decide::local::plan::Scene;
use crate::decide::local::score::{self, Candidate, Ranking, Use};
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::{Place, VOCABULARY};
use crate::decide::local::words::{Label, Word};
use crate::page::{Block, Element, Role};

/// A control this near the top of the viewport is in the header, whatever the markup says.
const HEADER: f32 = 100.0;

/// The button of the menu that the words describe, if they describe one of the two.
pub(in crate::decide::local) fn described<'a>(scene: Scene<'_, 'a>, name: &Name) -> Option<Ranking<'a>> {
    let among = |names: &[String]| {
        let known = |word: &Word| names.iter().any(|name| Label::new(name).words[0].resembles(word));
        name.particulars().all(|word| known(word) && (!word.is_plural() || word.text == "lines"))
    };
    let is_menu = name.has("menu") || name.nouns().any(|noun| noun.place == Some(Place::Menu));
    if among(&VOCABULARY.controls.main_menu) && (name.has("menu") || name.has("hamburger")) {
        main_menu(scene)
    } else if among(&VOCABULARY.controls.user_menu) && !name.is_generic() && (is_menu || !name.is_marked()) {
        user_menu(scene)
    } else {
        None
    }
}

fn frames_page(scene: Scene, element: &Element) -> bool {
    let outside =
        !scene.sight.is_in(element.node, &[Block::Main, Block::Row]) || (0.0..HEADER).contains(&element.rect.y);
    outside && element.role != Role::Text && !element.is_field()
}

fn opens(element: &Element) -> bool {
    element.popup || element.expanded.is_some()
}

fn found<'a>(scene: Scene<'_, 'a>, names: &[String], eligible: &dyn Fn(&Element) -> bool) -> Option<Ranking<'a>> {
    let eligible = |element: &Element| frames_page(scene, element) && eligible(element);
    Some(score::rank_among(scene.sight, &Target::any_of(names), Use::Press, &eligible))
        .filter(|found| found.best().is_some())
}

/// It is called a menu or has the icon of one. Of several, the topmost is the application's.
fn main_menu<'a>(scene: Scene<'_, 'a>) -> Option<Ranking<'a>> {
    let ranking = found(scene, &VOCABULARY.controls.main_menu, &|element| element.in_view)?;
    let best = ranking.0.iter().min_by_key(|menu| (menu.element.rect.y / 20.0) as i32)?;
    Some(Ranking(vec![Candidate { features: score::Features { name: 0.9, ..best.features }, ..*best }]))
}

/// It is called after the user or the account, or is the header's last menu.
fn user_menu<'a>(scene: Scene<'_, 'a>) -> Option<Ranking<'a>> {
    let names = [scene.memory.user.as_slice(), &VOCABULARY.controls.user_menu].concat();
    let last = || {
        let header = scene
            .sight
            .page
            .elements
            .iter()
            .filter(|element| opens(element) && !element.is_field() && (0.0..HEADER).contains(&element.rect.y));
        Some(Ranking(vec![Candidate::guessed(header.max_by_key(|element| element.rect.x as i32)?)]))
    };
    found(scene, &names, &opens).or_else(|| found(scene, &names, &|_| true)).or_else(last)
}
