//! Names for tasks that are safe as a folder's name and as a link's fragment.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const LONGEST: usize = 60;

#[derive(Default)]
pub(crate) struct Ids {
    taken: HashSet<String>,
    uses: HashMap<String, usize>,
}

impl Ids {
    /// `hotel`, then `hotel_2`.
    pub(crate) fn claim(&mut self, name: &str) -> String {
        let slug = slug(name);
        let uses = self.uses.entry(slug.clone()).or_default();
        loop {
            *uses += 1;
            let id = if *uses == 1 { slug.clone() } else { format!("{slug}_{uses}") };
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

fn slug(name: &str) -> String {
    let plain: String = name.nfd().filter(|&c| !is_combining_mark(c)).collect();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(LONGEST);
    if slug.is_empty() { "task".to_owned() } else { slug }
}

/// The folder of a task's attempt, relative to the output folder.
pub(crate) fn trace_folder(id: &str, attempt: u32) -> String {
    format!("{TRACES}/{id}-{attempt}")
}

pub(crate) const TRACES: &str = "traces";
pub(crate) const TRACE_FILE: &str = "trace.jsonl";
