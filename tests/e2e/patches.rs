//! `apply_patch` on files. The engine's own tests have the hunks.

use serde_json::json;

use crate::harness::Project;

const GIT_DIFF: &str = "\
diff --git a/old/a.py b/b.py
similarity index 60%
rename from old/a.py
rename to b.py
--- a/old/a.py
+++ b/b.py
@@ -1 +1 @@
-a = 1
+a = 2
diff --git a/run.sh b/copy.sh
similarity index 100%
copy from run.sh
copy to copy.sh
diff --git a/empty b/empty
new file mode 100755
index 0000000..e69de29
diff --git a/link b/link
deleted file mode 120000
--- a/link
+++ /dev/null
@@ -1 +0,0 @@
-run.sh
\\ No newline at end of file
diff --git a/link b/link
new file mode 100644
--- /dev/null
+++ b/link
@@ -0,0 +1 @@
+text
diff --git a/logo.png b/logo.png
deleted file mode 100644
Binary files a/logo.png and /dev/null differ
diff --git a/marked.txt b/marked.txt
--- a/marked.txt
+++ b/marked.txt
@@ -1 +1 @@
-\u{feff}a
+a
diff --git a/new-link b/new-link
new file mode 120000
--- /dev/null
+++ b/new-link
@@ -0,0 +1 @@
+b.py
\\ No newline at end of file
diff --git a/run.sh b/run.sh
old mode 100644
new mode 100755
";

#[test]
fn all_that_git_prints_is_applied_and_taken_back() {
    let project = Project::with(&[
        ("old/a.py", "a = 1\n"),
        ("run.sh", "echo\n"),
        ("logo.png", "\0"),
        ("marked.txt", "\u{feff}a\n"),
    ]);
    project.link("link", "run.sh");
    project.set_mode("run.sh", 0o640);
    let (before, mut server) = (project.tree(), project.serve(&[]));
    server.call("apply_patch", json!({"patch": GIT_DIFF, "dry_run": true})).done();
    assert_eq!(project.tree(), before);

    server
        .call("apply_patch", json!({"patch": GIT_DIFF}))
        .done()
        .says(&["old/a.py → b.py", "640 to 750"]);
    let after = project.tree();
    let names: Vec<_> = after.keys().collect();
    assert_eq!(names, ["b.py", "copy.sh", "empty", "link", "marked.txt", "new-link", "run.sh"]);
    let texts =
        ["new-link", "copy.sh", "link", "marked.txt", "run.sh"].map(|name| project.read(name));
    assert_eq!(texts, ["a = 2\n", "echo\n", "text\n", "a\n", "echo\n"]);
    assert_eq!(
        ["run.sh", "copy.sh", "empty"].map(|name| project.mode(name)),
        [0o750, 0o640, 0o755]
    );

    server.call("apply_patch", json!({"patch": GIT_DIFF})).done().says(&["repeats change 1"]);
    server.call("revert", json!({"change": 1})).done();
    assert_eq!(project.tree(), before);
}

#[test]
fn the_envelope_format_adds_updates_moves_and_deletes() {
    let project = Project::with(&[("a.py", "def f():\r\n    go()\r\n"), ("b.py", "b = 1\n")]);
    let patch = "*** Begin Patch\n*** Add File: n/c.py\n+c = 1\n\n+d = 1\n*** Update File: a.py\n*** Move to: d.py\n\
                 @@ def f():\n-    go()\n+    stop()\n*** Delete File: b.py\n*** End Patch\n";
    project.run_with(&["apply-patch", "-"], patch, |command| command).exits(0);
    assert_eq!(project.tree().into_keys().collect::<Vec<_>>(), ["d.py", "n", "n/c.py"]);
    assert_eq!(
        [project.read("d.py"), project.read("n/c.py")],
        ["def f():\r\n    stop()\r\n", "c = 1\n\nd = 1\n"]
    );
}

#[test]
fn a_fault_in_one_file_names_it_and_changes_none() {
    let project =
        Project::with(&[("a.py", "a = 1\n"), ("b.py", "b = 1\nc = 1\n"), ("c.png", "\0")]);
    let mut server = project.serve(&[]);
    server.replace("a.py", "1", "2").done();
    let before = project.tree();
    for (rest, words) in [
        ("--- b.py\n+++ b.py\n@@\n-b = 1\nc = 1\n+d\n", &["line 10"][..]),
        (
            "--- b.py\n+++ b.py\n@@\n-b = 1\n+b = 2\n@@\n-d = 1\n",
            &["b.py, hunk 2", "matches nothing"],
        ),
        ("--- b.py\n+++ b.py\n@@\n-b = 1\n+b = (\n", &["b.py would not be valid"]),
        ("--- b.py\n+++ b.py\n@@\n-b = 1\n+# ... rest unchanged\n", &["placeholder"]),
        ("--- b.py\n+++ /dev/null\n@@\n-b = 1\n", &["b.py", "does not show"]),
        ("--- /dev/null\n+++ b.py\n@@\n+b = 1\n", &["b.py", "there already"]),
        ("--- d.py\n+++ d.py\n@@\n-d\n", &["d.py does not exist"]),
        ("--- c.png\n+++ c.png\n@@\n-d\n", &["c.png is a binary file"]),
        (
            "diff --git a/c.png b/c.png\nBinary files a/c.png and b/c.png differ\n",
            &["c.png", "binary"],
        ),
    ] {
        let patch = format!("--- a.py\n+++ a.py\n@@\n-a = 2\n+a = 3\n{rest}");
        server.call("apply_patch", json!({"patch": patch})).refused().says(words);
        let retarget = json!({"file_path": "a.py", "operation": "replace", "anchor": "a"});
        server.call("retarget_edit", retarget).refused().says(&["no edit to retarget"]);
        assert_eq!(project.tree(), before);
    }
}
