//! Which tasks a run holds, and in what order.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use crate::event::{Ids, Shard};
use crate::spec::Task;

#[derive(Clone, Debug)]
pub(crate) struct Selection {
    /// A task needs one of them, if there are any.
    pub tags: Vec<String>,
    /// Its name or file must contain one of them, if there are any.
    pub filters: Vec<String>,
    pub repeat: u32,
    pub shard: Option<Shard>,
}

impl Selection {
    fn admits(&self, task: &Task) -> bool {
        let known_as = [task.name.to_lowercase(), portable(&task.file).to_lowercase()];
        let fits = |filter: &String| known_as.iter().any(|text| text.contains(&filter.to_lowercase()));
        (self.tags.is_empty() || self.tags.iter().any(|tag| task.tags.contains(tag)))
            && (self.filters.is_empty() || self.filters.iter().any(fits))
    }
}

/// One task as it is run and reported.
#[derive(Debug)]
pub(super) struct PlannedTask {
    pub index: usize,
    pub id: String,
    pub name: String,
    pub task: Arc<Task>,
    /// The `index` of the entry that must pass first, which is always lower.
    pub needs: Option<usize>,
    /// Whether another entry starts from its cookies.
    pub needed: bool,
    /// False if it runs only because another needs it.
    pub selected: bool,
}

pub(crate) struct Plan {
    pub(super) entries: Vec<PlannedTask>,
    pub(super) shard: Option<Shard>,
    /// The same for every shard of one selection.
    pub(super) digest: String,
}

impl Plan {
    /// `None` when the selection admits no task. A shard may still be empty.
    pub(crate) fn new(tasks: &[Arc<Task>], selection: &Selection) -> Option<Self> {
        let mut list = PlanBuilder::default();
        let selected: Vec<usize> =
            tasks.iter().filter(|task| selection.admits(task)).map(|task| list.add_once(task)).collect();
        if selected.is_empty() {
            return None;
        }
        list.entries.iter_mut().for_each(|entry| entry.selected = false);
        selected.iter().for_each(|&index| list.entries[index].selected = true);
        // Round after round, so that a task seldom runs beside itself.
        for round in 2..=selection.repeat {
            for &index in &selected {
                let PlannedTask { task, needs, needed, .. } = &list.entries[index];
                if !needed {
                    list.push(&task.clone(), format!("{} #{round}", task.name), *needs);
                }
            }
        }
        let mut entries = list.entries;
        let order = by_file(&entries);
        let digest = digest(order.iter().map(|&index| &entries[index]));
        if let Some(shard) = selection.shard {
            let share = share(&entries, &order, shard);
            entries.retain(|entry| share.contains(&entry.index));
        }
        Some(Self { entries, shard: selection.shard, digest })
    }

    /// Keeps these tasks and what they need. Each stays in the shard that it was dealt to.
    pub(crate) fn retain(&mut self, keeps: impl Fn(&Task) -> bool) {
        let mut needed = HashSet::new();
        for entry in self.entries.iter_mut().rev() {
            (entry.selected, entry.needed) = (keeps(&entry.task), needed.contains(&entry.index));
            needed.extend(entry.needs.filter(|_| entry.selected || entry.needed));
        }
        self.entries.retain(|entry| entry.selected || entry.needed);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

#[derive(Default)]
struct PlanBuilder {
    entries: Vec<PlannedTask>,
    places: HashMap<*const Task, usize>,
    ids: Ids,
}

impl PlanBuilder {
    fn add_once(&mut self, task: &Arc<Task>) -> usize {
        if let Some(&index) = self.places.get(&Arc::as_ptr(task)) {
            return index;
        }
        let needs = task.needs.as_ref().filter(|_| task.skip.is_none()).map(|needed| self.add_once(needed));
        if let Some(needed) = needs {
            self.entries[needed].needed = true;
        }
        let index = self.push(task, task.name.clone(), needs);
        self.places.insert(Arc::as_ptr(task), index);
        index
    }

    fn push(&mut self, task: &Arc<Task>, name: String, needs: Option<usize>) -> usize {
        let index = self.entries.len();
        let id = self.ids.claim(&task.file.file_stem().unwrap_or_default().to_string_lossy());
        self.entries.push(PlannedTask { index, id, name, task: task.clone(), needs, needed: false, selected: true });
        index
    }
}

/// The path with `/` between its parts on every system.
pub(super) fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Shells order a glob by their locale, so the machines of a matrix may list the same files differently.
fn by_file(entries: &[PlannedTask]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_cached_key(|&index| portable(&entries[index].task.file));
    order
}

/// Deals the entries out in turn. One that others need goes wherever they go.
fn share(entries: &[PlannedTask], order: &[usize], shard: Shard) -> HashSet<usize> {
    let dealt = order.iter().filter(|&&index| !entries[index].needed).skip(shard.index - 1).step_by(shard.total);
    dealt.flat_map(|&index| std::iter::successors(Some(index), |&index| entries[index].needs)).collect()
}

/// FNV-1a, because the standard hasher may differ between builds. It leaves out folders, which may differ
/// between machines.
fn digest<'a>(entries: impl Iterator<Item = &'a PlannedTask>) -> String {
    let lines = entries.map(|PlannedTask { task, .. }| {
        format!("{}\0{}\0", task.file.file_name().unwrap_or_default().display(), task.case)
    });
    let hash = lines
        .flat_map(String::into_bytes)
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    format!("{hash:016x}")
}
