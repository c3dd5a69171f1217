//! File fields. Only the task's `files` can be uploaded.

use crate::decide::local::plan::{Move, Plan, Scene, Stage};
use crate::decide::local::score::{self, FITS, Use};
use crate::decide::local::target::Target;
use crate::decide::local::words::Label;
use crate::page::{Action, FileInput, Role};

pub(super) fn upload(scene: Scene, field: Option<&Target>, said: &str) -> Plan {
    let files = &scene.goal.files;
    let is_named = |file: &&FileInput| {
        let by_field =
            field.is_some_and(|field| field.ways.iter().any(|way| way.name.likeness(&Label::new(&file.name)) >= FITS));
        let by_path = file.path.file_name().is_some_and(|name| said.contains(&*name.to_string_lossy()));
        by_field || by_path || said.to_lowercase().contains(&file.name.to_lowercase())
    };
    let chosen: Vec<&FileInput> = files.iter().find(is_named).map_or_else(|| files.iter().collect(), |file| vec![file]);
    let Some(file) = chosen.get(scene.steps(Stage::Changed).count()) else {
        let refusal = Move::Refuse("there is no file to upload: name one under the task's `files`".to_owned());
        return Plan::new(if files.is_empty() { refusal } else { Move::Satisfied }, 0.7);
    };
    let own = Target::called(&file.name);
    let target = field.map_or(own.clone(), |field| Target { pinned: field.pinned, ..field.clone().or(own, 0.05) });
    let mut ranking = scene.rank(&target, Use::Upload);
    let inputs: Vec<_> = scene.sight.page.elements.iter().filter(|element| element.kind == "file").collect();
    if let [only] = inputs[..]
        && ranking.best().is_none_or(|best| best.element.role == Role::Text)
    {
        ranking = score::rank(scene.sight, &Target::pinned(only.id, &only.name), Use::Upload);
    }
    scene.with_best(&target, &ranking, |best| {
        Move::Act(Action::Upload(best.element.index, file.name.clone()), Stage::Changed)
    })
}
