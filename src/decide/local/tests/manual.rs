use super::expect;

#[test]
fn the_manuals_examples_do_what_it_says() {
    let manual = include_str!("../../../../docs/goals.md");
    let sketch = manual.split("```").nth(1).and_then(|block| block.strip_prefix("text")).unwrap();
    let example = |line: &'static str| {
        let mut cells = line.strip_prefix("| `")?.split(" |").map(|cell| cell.trim().trim_matches('`'));
        Some((cells.next()?, cells.next().map(|does| if does == "nothing" { "" } else { does })?))
    };
    let examples: Vec<_> = manual.lines().filter_map(example).collect();
    assert!(examples.len() > 25, "{examples:?}");
    expect(sketch, &examples);
}
