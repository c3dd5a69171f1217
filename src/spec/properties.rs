//! Properties of reading task files, on seeded random input.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{CheckKind, Flags, InputErrors, Settings, Task, load};

const SAMPLE: &str = "name: Zürich ✓\nurl: http://127.0.0.1/\nvars: &v { a: 1, b: \"${today+1d:%b}\" }\ncases:\n  - <<: *v\n    a: 2\n\
    steps:\n  - goal: >\n      Go ${a}\n    inputs: { 'N': é }\nverify:\n  - any: [text: a, url_matches: '\\d']\n  - field: { label: x, checked: true }\n";

fn read(text: &str) -> Result<Vec<Arc<Task>>, InputErrors> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("task.yaml");
    std::fs::write(&path, text).unwrap();
    load(&[path], &Settings::load(&Flags::default())?)
}

fn title(text: &str) -> Option<String> {
    match &read(&format!("url: http://127.0.0.1/\nverify:\n  - title: {text}\n")).ok()?[0].verify[0].kind {
        CheckKind::Title(title) => Some(title.expose()),
        _ => None,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_at_a_line_or_still_has_checks(
        edits in prop::collection::vec((0..SAMPLE.chars().count() - 30, 0..6usize, r#"[-:#&*!|>'"{}\[\],?%$ \t\né😀a]{0,3}"#), 1..4)
    ) {
        let mut text: Vec<char> = SAMPLE.chars().collect();
        for (at, removed, inserted) in edits {
            text.splice(at..at + removed, inserted.chars());
        }
        match read(&String::from_iter(text)) {
            Ok(tasks) => prop_assert!(!tasks.is_empty() && tasks.iter().all(|task| task.checks().next().is_some())),
            Err(errors) => prop_assert!(errors.to_string().contains("task.yaml:")),
        }
    }

    #[test]
    fn any_text_can_be_written_in_quotes(text in r#"[ -~é中😀\n${]{0,12}"#) {
        prop_assert_eq!(title(&serde_json::to_string(&text.replace("${", "$${")).unwrap()), Some(text));
    }

    #[test]
    fn plain_text_is_read_as_typed_or_refused(text in r"[-a1é.:*!%@~,?\[\]{}][-a1é.:&*!%@~,?\[\]{}]{0,3}( [a1#][a1]{1,2})?") {
        prop_assert!(title(&text).is_none_or(|read| read == text), "read as {:?}", title(&text));
    }
}
