//! Many processes on the same files.

use serde_json::{Value, json};

use crate::harness::{Project, Server};

const PROCESSES: usize = 8;
const CALLS_EACH: usize = 250;
const FILES: [&str; 4] = ["a.txt", "b.txt", "c.txt", "linked.txt"];

/// What one process was told that it did.
#[derive(Default)]
struct Acknowledged {
    /// Each change's id, its line, and the files that got that line.
    added: Vec<(u64, String, Vec<&'static str>)>,
    undone: Vec<u64>,
}

fn number_after(words: &str, text: &str) -> u64 {
    let (_, rest) = text.split_once(words).unwrap_or_else(|| panic!("no {words:?} in {text}"));
    rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

fn add(file: &str, line: &str) -> Value {
    json!({"file_path": file, "operation": "insert_before", "anchor": "end", "content": line})
}

fn work(server: &mut Server, process: usize) -> Acknowledged {
    let mut told = Acknowledged::default();
    for call in 0..CALLS_EACH {
        // Neighbours name the files of a batch in opposite orders, which invites a deadlock.
        let file = |step: usize| FILES[(call + step * (1 + process % 2 * 2)) % FILES.len()];
        let line = format!("process {process} call {call}");
        let files: Vec<_> = (0..[1, 3, 1, 2, 0][(call + process) % 5]).map(file).collect();
        let edits: Vec<_> = files.iter().map(|file| add(file, &line)).collect();
        let reply = match &edits[..] {
            [] => server.call("undo_edit", json!({"file_path": file(0)})),
            [edit] => server.call("edit", edit.clone()),
            _ => server.call("edit_batch", json!({"edits": edits})),
        };
        assert!(!reply.text.contains("Warning"), "{}", reply.text);
        if !files.is_empty() {
            told.added.push((number_after("(change ", &reply.done().text), line, files));
        } else if !reply.is_error {
            told.undone.push(number_after("undo change ", &reply.text));
        } else {
            let is_fair =
                ["no change to undo", "overlaps"].iter().any(|it| reply.text.contains(it));
            assert!(is_fair, "{}", reply.text);
        }
    }
    told
}

#[test]
fn eight_processes_lose_none_of_two_thousand_edits_batches_and_undos() {
    let project = Project::with(&FILES.map(|file| (file, "end\n")));
    std::fs::hard_link(project.root().join("linked.txt"), project.outside("link")).unwrap();
    let told: Vec<Acknowledged> = std::thread::scope(|scope| {
        let project = &project;
        let start = |process| scope.spawn(move || work(&mut project.serve(&[]), process));
        let workers: Vec<_> = (0..PROCESSES).map(start).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).collect()
    });

    let mut added: Vec<_> = told.iter().flat_map(|told| &told.added).collect();
    let mut undone: Vec<_> = told.iter().flat_map(|told| &told.undone).collect();
    added.sort();
    undone.sort();
    assert!(added.is_sorted_by(|a, b| a.0 < b.0), "two changes have one id");
    assert!(undone.is_sorted_by(|a, b| a < b), "a change was undone twice");
    assert!(undone.len() > 300, "only {} of 400 undos were made", undone.len());
    for file in FILES {
        let standing =
            added.iter().filter(|(id, _, files)| files.contains(&file) && !undone.contains(&id));
        let expected: String = standing.map(|(_, line, _)| format!("{line}\n")).collect();
        assert_eq!(project.read(file), expected + "end\n", "{file}");
    }
    assert_eq!(std::fs::read_dir(project.root()).unwrap().count(), FILES.len());
    assert_eq!(std::fs::read_dir(project.outside("state/pending")).unwrap().count(), 0);
}

#[test]
fn an_edit_goes_ahead_of_a_long_read() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let code = "def f(a):\n    return g(a, [1, 2, 3])\n".repeat(1000);
    for number in 0..400 {
        std::fs::write(project.root().join(format!("{number}.py")), &code).unwrap();
    }
    let search = json!({"query": "g($A, $A)", "match": "pattern"});
    for (tool, arguments) in [("search", search), ("check", json!({"path": "."}))] {
        let mut server = project.serve(&[]);
        server.send("tools/call", json!({"name": tool, "arguments": arguments}));
        // Its reply must be the next one.
        server.replace("a.txt", "one", &format!("{tool} one")).done();
    }
    assert_eq!(project.read("a.txt"), "search check one\n");
}
