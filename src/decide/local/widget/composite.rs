//! Fields that are made of several controls: steppers, rows of stars, and dates in segments.

use crate::decide::local::date;
use crate::decide::local::intent::Value;
use crate::decide::local::likeness::WHOLE;
use crate::decide::local::plan::{Move, Plan, Scene};
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;
use crate::decide::local::words::{Label, words};
use crate::page::{Composite, CompositeKind};
use crate::step::{Latitude, Step};

/// `None` where the page has no one such field of that name that takes the value.
pub(super) fn set(scene: Scene, field: Option<&Target>, value: &Value) -> Option<Plan> {
    let (page, text) = (scene.sight.page, value.text.as_deref()?);
    let stars = match &words(text)[..] {
        [count, unit] if unit.stem() == "star" => VOCABULARY.number(&count.text),
        _ => None,
    };
    let number = VOCABULARY.number(text).or(stars).map(|number| vec![number.to_string()]);
    let moment =
        date::values(text, scene.goal.today).or_else(|| Some(vec![date::for_input("time", text, scene.goal.today)?]));
    if number.is_none() && moment.is_none() {
        return None;
    }
    let fitting = |composite: &Composite| {
        let values = match composite.kind {
            CompositeKind::Stepper | CompositeKind::Rating => number.clone()?,
            CompositeKind::Segments => moment.clone()?,
            CompositeKind::Choices | CompositeKind::Pair => return None,
        };
        let labels = page.labels_of(composite).into_iter().map(Label::new);
        let likeness = |label: Label| {
            field.iter().flat_map(|it| &it.ways).map(|way| way.name.likeness(&label) - way.doubt).fold(0.0, f32::max)
        };
        let unnamed = if stars.is_some() && composite.kind == CompositeKind::Rating { WHOLE } else { 0.0 };
        let fit =
            labels.map(likeness).fold(unnamed, f32::max) * if page.outline[composite.node].behind { 0.75 } else { 1.0 };
        (fit >= WHOLE).then_some((fit, composite.node, values))
    };
    let mut found: Vec<_> = scene.sight.composites().iter().filter_map(fitting).collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (fit, node, values) = found.pop().filter(|best| found.last().is_none_or(|other| other.0 < best.0))?;
    Some(Plan::new(Move::drive(Step::Set { target: page.spot(node), values }, false, Latitude::default()), fit))
}
