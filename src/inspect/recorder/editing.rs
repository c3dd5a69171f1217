//! Changing the entries, and saving them as a task.

use std::fs;
use std::path::{Path, PathBuf};

use super::state::Proof;
use super::{Change, Sitting};
use crate::draft::{Entry, explain, findings, read_check};
use crate::event::Status;
use crate::file::write_whole;
use crate::spec;

impl Sitting<'_, '_, '_> {
    /// The page stays as it is.
    pub(super) fn change(&mut self, at: usize, was: &str, change: Change) -> Result<(), String> {
        let entries = &mut self.recorder.entries;
        let entry = entries.get(at).filter(|entry| entry.line() == was).ok_or("the steps have changed meanwhile")?;
        let sentences =
            |entries: &[Entry]| entries.iter().filter(|it| !it.is_check()).map(Entry::line).collect::<Vec<_>>();
        let before = sentences(&entries[..self.done]);
        match change {
            Change::Text(text) => {
                let text = self.bench.redact(text.trim());
                let new = if entry.is_check() { Entry::Check(read_check(&text)?) } else { Entry::Sentence(text) };
                self.bench.vet(&new)?;
                entries[at] = new;
            }
            Change::Up if at > 0 => entries.swap(at - 1, at),
            Change::Down if at + 1 < entries.len() => entries.swap(at, at + 1),
            Change::Up | Change::Down => {}
            Change::Remove => {
                entries.remove(at);
                self.done -= usize::from(at < self.done);
            }
        }
        self.stale |= sentences(&entries[..self.done]) != before;
        self.bench.draft.entries = entries[..self.done].to_vec();
        self.hand.let_go();
        Ok(())
    }

    /// Writes the file, and runs it in a new browser. Only its own last version is overwritten.
    pub(super) async fn save(&mut self, path: PathBuf, name: &str) -> Result<(), String> {
        let (draft, settings, name) = (self.recorder.draft(), &self.bench.settings, self.bench.redact(name));
        let own =
            self.recorder.saved.get(&path).is_some_and(|text| fs::read_to_string(&path).is_ok_and(|now| now == *text));
        let text = if own {
            let text = draft.finished(Some(&name), &path, settings)?;
            write_whole(&path, |file| file.write_all(text.as_bytes())).map_err(|error| error.to_string())?;
            text
        } else {
            draft.save(Some(&name), &path, settings)?
        };
        self.recorder.saved.insert(path.clone(), text);
        self.recorder.file = Some(path.clone());
        self.prove(&path, false).await;
        Ok(())
    }

    pub(super) async fn audit(&mut self) -> Result<(), String> {
        let is_saved = self.recorder.proof.as_ref().is_some_and(|(proven, _)| *proven == self.recorder.lines());
        let path = self.recorder.file.clone().filter(|_| is_saved).ok_or("save the task first")?;
        self.prove(&path, true).await;
        Ok(())
    }

    async fn prove(&mut self, path: &Path, audited: bool) {
        let (studio, settings) = (self.recorder.studio, &self.bench.settings);
        self.recorder.proof = None;
        let ran = async {
            let tasks = spec::load(&[path.to_owned()], settings).map_err(|errors| explain(&errors, Path::new("")))?;
            if audited { studio.audit(&tasks, settings).await } else { studio.trial(&tasks, settings).await }
        };
        let mut proof = Proof { path: path.display().to_string(), audited, ..Proof::default() };
        match ran.await {
            Ok(run) => {
                proof.passed = run.tasks.iter().all(|task| task.status == Status::Passed);
                proof.details = run.tasks.iter().flat_map(|task| findings(task)).collect();
                let sabotages = run.tasks.iter().flat_map(|task| task.sabotages());
                proof.advised = sabotages.filter_map(|sabotage| sabotage.suggestion.clone()).collect();
            }
            Err(problem) => proof.details.push(self.bench.redact(&problem)),
        }
        self.recorder.proof = Some((self.recorder.lines(), proof));
    }
}
