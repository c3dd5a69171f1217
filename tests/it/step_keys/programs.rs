use super::is_nowhere;
use crate::batch::Batch;

#[test]
fn a_program_runs_in_its_files_folder_without_a_shell_or_the_models_keys() {
    let mut batch = Batch::on("<p>Shop</p><p id=flag>--force</p><p id=words>a b; touch pwned</p>")
        .env("CHAT_MODEL_API_KEY", "sk-model-key")
        .env("TOKEN", "plum-kettle-48");
    batch.project.write(
        "flows/seed.sh",
        r#"printf '%s|' "$@" "key=$CHAT_MODEL_API_KEY$TYPESAFE_API_KEY" > seen.txt; echo '{"order": {"id": 41}}'"#,
    );
    batch.project.write(
        "flows/seed.yaml",
        "params: [words]\nsteps:\n  - run: [sh, seed.sh, '${words}', '$HOME *']\n    read: { id: { json: /order/id } }",
    );
    let read = |id: &str| format!("steps:\n  - read: {{ it: {{ element: {{ css: '#{id}' }} }} }}\n");
    batch.passes(
        &(read("words")
            + "  - { use: flows/seed.yaml, with: { words: '${read.it}' } }\nverify: [script: return read.id === '41']"),
    );
    batch.fails(&(read("flag") + "  - run: [touch, '${read.it}', flagged]\nverify: [text: Shop]"), "begins with `-`");
    batch.fails(
        "steps: [run: [sh, -c, 'echo no $0 >&2; exit 3', '${secret.TOKEN}']]\nverify: [text: Shop]",
        "sh ended with exit status: 3: no ${secret.TOKEN}",
    );
    batch.ends("steps: [run: [npm run seed]]\nverify: [text: Shop]", "error", "give each argument as an item");
    batch.passes("steps: [run: [sh, -c, 'sleep 5 &']]\nverify: [text: Shop]");
    batch.fails(
        "timeout: 8s\nsteps: [run: [sh, -c, 'sleep 600 & echo $! > child; wait']]\nverify: [text: Shop]",
        "before the step's program had ended",
    );
    batch.run(&[]);
    let project = &batch.project;
    assert_eq!(project.read("flows/seen.txt"), "a b; touch pwned|$HOME *|key=|");
    assert!(["pwned", "flows/pwned", "flagged"].iter().all(|name| !project.path(name).exists()));
    is_nowhere(project, "plum-kettle");
    let child = project.read("child");
    crate::suite::eventually("the program's child ended", || {
        let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", child.trim()]).output().unwrap().stdout;
        state.trim_ascii().first().is_none_or(|letter| *letter == b'Z')
    });
}
