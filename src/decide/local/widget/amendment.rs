//! Changes a part of a field's text, by typing the whole anew.

use crate::decide::local::intent::{Intent, Manner, Part, Value};
use crate::decide::local::plan::{Move, Plan, Scene};
use crate::decide::local::score::{self, Use};
use crate::decide::local::target::Target;
use crate::page::Element;

/// An observation cuts a long value short, so a longer one may not be whole.
const LONGEST: usize = 1000;

pub(super) fn amend(scene: Scene, field: Option<&Target>, part: &Part, text: &str) -> Plan {
    let holds = |element: &Element| {
        let fits = |held: &String| if let Part::Text(old) = part { held.contains(old) } else { true };
        element.editable && element.value.as_ref().is_some_and(fits)
    };
    let any = Target::kind("field");
    let field = field.unwrap_or(&any);
    scene.with_best(field, &score::rank_among(scene.sight, field, Use::Type, &holds), |best| {
        let (element, held) = (best.element, best.element.value.as_deref().unwrap_or_default());
        let whole = held.is_empty() || matches!(part, Part::Text(old) if old == held);
        if !whole && (matches!(&*element.kind, "textarea" | "contenteditable") || held.len() > LONGEST) {
            let label = element.label();
            return Move::Refuse(format!(
                "{label} can only be typed anew, which would lose line breaks or a part: give its whole text"
            ));
        }
        let text = match part {
            Part::Start => [text, held].concat(),
            Part::End => [held, text].concat(),
            Part::Text(old) => held.replace(old, text),
        };
        let field = Some(Target::pinned(element.id, &element.name));
        Move::Become(vec![Intent::Set { field, value: Value::exactly(&text), manner: Manner::Type }])
    })
}
