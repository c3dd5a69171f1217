use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::examples::sketch;
use super::play;

fn config() -> ProptestConfig {
    ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() }
}

const PIECES: &[&str] = &[
    "click",
    "type",
    "set",
    "choose",
    "add",
    "rename",
    "search",
    "log in",
    "turn",
    "name",
    "use",
    "sort",
    "if",
    "do the same with",
    "to",
    "into",
    "in",
    "by",
    "with",
    "as",
    "for",
    "and",
    "then",
    "the",
    "it",
    "off",
    "not",
    "twice",
    "first",
    "both",
    "row",
    "starts with",
    "to find",
    "clicking",
    "Title",
    "Save",
    "é",
    "'s",
    "\"",
    "\"x\"",
    "\"\"",
    "(",
    ")",
    ",",
    ".",
    ":",
    ">",
    "\n",
    "1.",
    "-",
    "0",
    "#",
    "/",
];

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_goal_ends_in_done_or_a_refusal_that_names_a_clause(pieces in prop::collection::vec(prop::sample::select(PIECES), 1..9), noise in "\\PC{0,6}") {
        for goal in [pieces.join(" "), pieces.join(" ") + &noise] {
            let log = play(&goal, sketch("form"), &[]);
            prop_assert!(!log.contains("BLOCKED") || log.contains("BLOCKED cannot do `"), "{log}");
        }
    }

    #[test]
    fn quoted_text_is_typed_as_it_stands(text in "[^\"\\p{C}]{1,30}") {
        prop_assert_eq!(play(&format!("Type \"{text}\" into Notes and click Save"), sketch("form"), &[]), format!("Notes={text}; Save"));
    }
}
