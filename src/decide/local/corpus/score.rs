//! Scores the decider on the corpus, by stage, with whole applications left out of the fitting.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use super::case::{self, Case, Verdict};
use super::drill::drills;
use super::fit::{self, Course, Teacher};
use super::stored;
use crate::decide::local::english::Request;
use crate::decide::local::rank::{Act, Index, Judge, MODEL, Model, Outcome};
use crate::decide::local::tests::examples;

/// Each fit leaves out every application whose place in the list is the same, modulo this.
const FOLDS: usize = 5;
/// The threshold is the lowest at which no more than this share of the written cases act wrongly.
const MOST_WRONG: f64 = 0.028;
/// An example is a promise, so it counts as so many cases.
const EXAMPLE_WEIGHT: usize = 12;
/// A case does not say which of its segments are remarks. These merits try none, those that fit no step, and all that can be.
const AS_REMARK: [usize; 3] = [0, 1, 9];
const THRESHOLDS: [f64; 6] = [0.6, 0.65, 0.7, 0.75, 0.8, 0.85];

#[test]
#[ignore = "a tool: make corpus-score"]
fn score() {
    let model = Corpus::read().score();
    assert!(fit::written(&model) == fit::written(&MODEL), "weights.tsv is out of date: run `make corpus-fit`");
}

#[test]
#[ignore = "a tool: make corpus-fit"]
fn fit() {
    let path = stored::folder().join("../../src/decide/local/rank/weights.tsv");
    std::fs::write(path, fit::written(&Corpus::read().score())).unwrap();
}

#[test]
fn the_checked_in_model_does_most_of_an_applications_cases() {
    let mut tally = Tally::default();
    for (page, cases) in case::of_app("flask-appbuilder") {
        let index = Index::new(&page);
        cases.iter().for_each(|case| tally.add(case.play(&page, &index, &*MODEL).0));
    }
    assert!(tally.right * 100 >= tally.all() * 90 && tally.wrong * 100 <= tally.all(), "{tally}");
}

#[derive(Clone, Copy, Default)]
struct Tally {
    right: usize,
    refused: usize,
    wrong: usize,
}

impl Tally {
    fn add(&mut self, verdict: Verdict) {
        *match verdict {
            Verdict::Right => &mut self.right,
            Verdict::Refused => &mut self.refused,
            Verdict::Wrong => &mut self.wrong,
        } += 1;
    }

    fn all(&self) -> usize {
        self.right + self.refused + self.wrong
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let share = |count: usize| 100.0 * count as f64 / self.all() as f64;
        let (right, refused, wrong) = (share(self.right), share(self.refused), share(self.wrong));
        write!(f, "{:5} cases {right:5.1}% right {refused:5.1}% refused {wrong:4.1}% wrong", self.all())
    }
}

/// Notes how sure the model was of the least sure step, which says whether a higher threshold changes anything.
struct Watcher<'a> {
    model: &'a Model,
    threshold: f64,
    least: Cell<f64>,
}

impl Judge for Watcher<'_> {
    fn weigh(&self, request: &Request, outcomes: &mut [Outcome]) {
        self.model.weigh(request, outcomes);
        let best = outcomes.iter().map(|it| it.probability).fold(0.0, f64::max);
        self.least.set(if best > self.threshold() { best.min(self.least.get()) } else { self.least.get() });
    }

    fn threshold(&self) -> f64 {
        self.threshold
    }
}

struct Played {
    fold: usize,
    /// Its application's misses are not listed, so that the rules too are written without them.
    is_unread: bool,
    case: Case,
    /// With a judge that knows the answers.
    at_best: Verdict,
    verdict: Verdict,
    confidence: f64,
    note: String,
    log: Vec<String>,
}

type Pages = Vec<(std::sync::Arc<crate::page::Observation>, Vec<Case>)>;

struct Corpus(Vec<(String, Pages)>);

impl Corpus {
    fn read() -> Self {
        Self(stored::apps().into_iter().map(|app| (app.clone(), case::of_app(&app))).collect())
    }

    /// Prints the figures, lists the misses in `target/corpus-misses.txt`, and gives the model that all cases fit.
    fn score(&self) -> Model {
        let (mut course, mut played, mut pages, mut times) = (Course::default(), Vec::new(), Vec::new(), Vec::new());
        for (number, (app, own)) in self.0.iter().enumerate() {
            let is_unread = stored::is_unread(app);
            for (page, cases) in own {
                let start = Instant::now();
                let index = Index::new(page);
                let indexing = start.elapsed();
                for drill in if cases[0].is_made { Vec::new() } else { drills(&index) } {
                    teach(&drill, page, &index, |lesson| course.add(number % FOLDS, lesson));
                }
                pages.push((page, index, indexing, played.len()..played.len() + cases.len()));
                for case in cases {
                    let (fold, note) = (number % FOLDS, format!("{app}:{}", case.line.0));
                    let at_best = teach(case, page, &pages[pages.len() - 1].1, |lesson| course.add(fold, lesson));
                    played.push(Played {
                        fold,
                        is_unread,
                        case: case.clone(),
                        at_best,
                        verdict: at_best,
                        confidence: 0.0,
                        note,
                        log: Vec::new(),
                    });
                }
            }
        }
        for example in examples::all() {
            let lessons = |as_remark: usize| {
                let merit =
                    |it: &Outcome| 2 * usize::from(example.wants(it)) + as_remark * usize::from(it.act == Act::Nothing);
                let teacher = Teacher { merit: &merit, lessons: RefCell::default() };
                (example.put_to(&teacher), teacher.lessons.take())
            };
            let (_, lessons) =
                AS_REMARK.into_iter().map(lessons).find(|(is_right, _)| *is_right).unwrap_or_else(|| lessons(0));
            let is_telling =
                |lesson: &fit::Lesson| example.is_refused() || lesson.iter().any(|(_, is_right)| *is_right);
            lessons
                .into_iter()
                .filter(is_telling)
                .for_each(|lesson| (0..EXAMPLE_WEIGHT).for_each(|_| course.add(FOLDS, lesson.clone())));
        }
        let models: Vec<Model> = (0..FOLDS).map(|fold| course.fit(Some(fold))).collect();
        let mut play = |played: &mut [Played], threshold: f64| {
            for (page, index, indexing, range) in &pages {
                for it in played[range.clone()].iter_mut().filter(|it| it.confidence <= threshold) {
                    let (watcher, start) =
                        (Watcher { model: &models[it.fold], threshold, least: Cell::new(1.0) }, Instant::now());
                    (it.verdict, it.log) = it.case.play(page, index, &watcher);
                    times.push(*indexing + start.elapsed() / it.log.len().max(1) as u32);
                    it.confidence = watcher.least.get();
                }
            }
        };
        let is_safe = |threshold: &f64| {
            play(&mut played, *threshold);
            let written = tally(&played, |it| !it.case.is_made);
            println!("written cases at a threshold of {threshold:.2}     {written}");
            written.wrong as f64 <= MOST_WRONG * written.all() as f64
        };
        let threshold = THRESHOLDS.into_iter().find(is_safe).expect("some threshold is safe enough");
        report(&played, threshold, times);
        Model { threshold, ..course.fit(None) }
    }
}

/// Plays the case by its answers. What was asked on the way is a lesson, if that went right.
fn teach(
    case: &Case,
    page: &std::sync::Arc<crate::page::Observation>,
    index: &Index<'_>,
    learn: impl FnMut(fit::Lesson),
) -> Verdict {
    let mut verdict = Verdict::Refused;
    for as_remark in AS_REMARK {
        let merit = |it: &Outcome| {
            let (steps, spot) = (|| case.steps.iter().flatten(), it.reading().spot);
            4 * usize::from(steps().any(|step| step.is_done_by(page, &it.act, spot)))
                + 2 * usize::from(steps().any(|step| step.is_begun_by(page, &it.act, spot)))
                + as_remark * usize::from(it.act == Act::Nothing)
        };
        let teacher = Teacher { merit: &merit, lessons: RefCell::default() };
        let (own, _) = case.play(page, index, &teacher);
        if own == Verdict::Right {
            teacher.lessons.take().into_iter().for_each(learn);
            return own;
        }
        verdict = if as_remark == 0 { own } else { verdict };
        if case.steps.is_none() {
            break;
        }
    }
    verdict
}

fn tally(played: &[Played], keep: impl Fn(&Played) -> bool) -> Tally {
    let mut tally = Tally::default();
    played.iter().filter(|it| keep(it)).for_each(|it| tally.add(it.verdict));
    tally
}

fn report(played: &[Played], threshold: f64, mut times: Vec<Duration>) {
    let of = |keep: &dyn Fn(&Played) -> bool| tally(played, keep);
    let mut at_best = Tally::default();
    played.iter().filter(|it| !it.case.is_made).for_each(|it| at_best.add(it.at_best));
    println!("reading and laws, with a perfect ranking {at_best}");
    println!("ranking, where the right step is offered {}", of(&|it| !it.case.is_made && it.at_best == Verdict::Right));
    println!("all written cases                        {}", of(&|it| !it.case.is_made));
    println!("  of applications whose misses are unread {}", of(&|it| !it.case.is_made && it.is_unread));
    println!("  that must be refused                   {}", of(&|it| !it.case.is_made && it.case.steps.is_none()));
    println!("the same words without their target      {}", of(&|it| it.case.is_made));
    println!("all                                      {}", of(&|_| true));
    for (low, high) in [(threshold, 0.9), (0.9, 0.99), (0.99, 1.0)] {
        let acted =
            played.iter().filter(|it| it.confidence > low && it.confidence <= high && it.verdict != Verdict::Refused);
        let acted: Vec<_> = acted.filter(|it| it.case.steps.is_some() || it.verdict == Verdict::Wrong).collect();
        let right = acted.iter().filter(|it| it.verdict == Verdict::Right).count();
        println!("confidence {low} to {high}: {right} of {} right", acted.len());
    }
    times.sort();
    println!("threshold {threshold}, median decision {:.1?}", times[times.len() / 2]);
    let mut misses: Vec<String> = (played.iter().filter(|it| it.verdict != Verdict::Right && !it.is_unread))
        .map(|it| {
            let stage = if it.case.is_made {
                "made"
            } else if it.at_best == Verdict::Right {
                "ranking"
            } else {
                "reading"
            };
            format!("{:?} {stage} {} {}\n      {}\n", it.verdict, it.note, it.case.line.1, it.log.join("; "))
        })
        .collect();
    misses.sort();
    let folder = stored::folder().join("../../target");
    std::fs::create_dir_all(&folder)
        .and_then(|()| std::fs::write(folder.join("corpus-misses.txt"), misses.concat()))
        .unwrap();
}

/// Prints each ranking that it is asked for: the likeliest outcomes, with the features that weigh most.
struct Narrator;

impl Judge for Narrator {
    fn weigh(&self, request: &Request, outcomes: &mut [Outcome]) {
        MODEL.weigh(request, outcomes);
        outcomes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        println!("{} outcomes", outcomes.len());
        for outcome in outcomes.iter().take(3) {
            let (reading, weight) = (outcome.reading(), |feature| MODEL.score(&[feature]));
            let mut features = reading.features.clone();
            features.sort_by(|a, b| weight(*b).abs().total_cmp(&weight(*a).abs()));
            let shown: Vec<_> =
                features.iter().take(14).map(|it| format!("{} {:+.1}", it.join(" ").trim(), weight(*it))).collect();
            println!(
                "  {:.2} {:?} {} {}: {}",
                outcome.probability,
                outcome.act,
                reading.kind.name(),
                reading.spot.node,
                shown.join(", ")
            );
        }
    }

    fn threshold(&self) -> f64 {
        MODEL.threshold
    }
}

#[test]
#[ignore = "a tool: make corpus-why CASE=APP:LINE, or the words of an example"]
fn why() {
    let wanted = std::env::var("CASE").expect("CASE is APP:LINE, or the words of an example");
    examples::all().iter().filter(|it| it.goal == wanted).for_each(|it| _ = it.put_to(&Narrator));
    let Some((app, Ok(line))) = wanted.split_once(':').map(|(app, line)| (app, line.parse::<usize>())) else { return };
    for (page, cases) in case::of_app(app) {
        for case in cases.iter().filter(|it| it.line.0 == line && !it.is_made) {
            println!("{}\n{:?}", case.line.1, case.play(&page, &Index::new(&page), &Narrator));
        }
    }
}
