//! A row of stars that have no names.

use crate::decide::local::intent::Value;
use crate::decide::local::likeness::WHOLE;
use crate::decide::local::plan::{Plan, Scene, Stage, click};
use crate::decide::local::vocabulary::VOCABULARY;
use crate::decide::local::words::words;
use crate::page::Element;

/// Presses the fourth star for "4 stars", on a page with one such row.
pub(super) fn rate(scene: Scene, value: &Value) -> Option<Plan> {
    let [count, unit] = &words(value.text.as_deref()?)[..] else { return None };
    let count = usize::try_from(VOCABULARY.number(&count.text)?).ok().filter(|_| unit.stem() == "star")?;
    let is_star = |element: &&Element| {
        let unnamed = !element.name.contains(char::is_alphanumeric) && element.role != "text";
        unnamed && (scene.sight.hints(element).has("star") || element.name.contains(['★', '☆']))
    };
    let mut stars: Vec<&Element> = scene.sight.page.elements.iter().filter(is_star).collect();
    let is_row = stars.len() > 2 && stars.windows(2).all(|pair| (pair[0].rect.y - pair[1].rect.y).abs() < 4.0);
    // Markup often has them backwards, for the sake of a style sheet.
    stars.sort_by(|a, b| a.rect.x.total_cmp(&b.rect.x));
    let star = stars.get(count.checked_sub(1)?).filter(|_| is_row)?;
    Some(Plan::new(scene.reaching(click(star, Stage::Final)), WHOLE))
}
