//! Languages whose statements all start at the margin.

use serde_json::json;

use super::{check, check_rows};

const RULE: &str = "b:\n\t@echo b\n";

#[test]
#[rustfmt::skip]
fn wrapped_lines_keep_their_columns() {
    check_rows("wrap", &[
        ["Makefile", "all:\n\t@echo $(V)\n\nV = 1\n", "item V", "ifndef A…endif", "all:\n\t@echo $(V)\n\nifndef A\nV = 1\nendif\n"],
        ["Makefile", RULE, "item b", "ifdef A…endif", "ifdef A\nb:\n\t@echo b\nendif\n"],
        ["Makefile", RULE, "@echo b", "ifdef A…endif", "b:\nifdef A\n\t@echo b\nendif\n"],
        ["Makefile", RULE, "@echo b", "cd $(D)…cd ..", "b:\n\tcd $(D)\n\t@echo b\n\tcd ..\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_command_that_reads_as_a_statement_gets_its_tab() {
    check_rows("replace", &[
        ["Makefile", "S = a \\\n  b\nb:\n\t@echo b\n", "item b", "b:\n    GOOS=linux go build", "S = a \\\n  b\nb:\n\tGOOS=linux go build\n"],
        ["Makefile", RULE, "@echo b", "    docker build -t app:latest .", "b:\n\tdocker build -t app:latest .\n"],
        ["Makefile", RULE, "body b", "  $(CC) a.c\n  A=1 b", "b:\n\t$(CC) a.c\n\tA=1 b\n"],
        ["Makefile", RULE, "item b", "b:\nifdef A\n    A=1 b\nendif", "b:\nifdef A\n\tA=1 b\nendif\n"],
        ["Makefile", "b: a\n", "body b", "A=1 b", "b: a\n\tA=1 b\n"],
    ]);
    check_rows("append", &[
        ["Makefile", RULE, "item b", "    echo c", "b:\n\t@echo b\n\techo c\n"],
        ["Makefile", "b: a\n", "item b", "   echo c", "b: a\n\techo c\n"],
    ]);
    let append = |content: &str| json!({"operation": "append", "content": content});
    check("Makefile", "A = 1\n", append("\nb:\n    A=1 b\n"), "A = 1\n\nb:\n\tA=1 b\n");
}

#[test]
#[rustfmt::skip]
fn a_statement_does_not_get_a_tab() {
    check_rows("insert_after", &[
        ["Makefile", RULE, "@echo b", "\nW := 2\n", "b:\n\t@echo b\nW := 2\n"],
        ["Makefile", RULE, "@echo b", "\n# Why.\nW = 2\n", "b:\n\t@echo b\n# Why.\nW = 2\n"],
        ["Makefile", RULE, "@echo b", "\nexport W?=2\n", "b:\n\t@echo b\nexport W?=2\n"],
        ["Makefile", RULE, "@echo b", "\n-include deps.mk\n", "b:\n\t@echo b\n-include deps.mk\n"],
        ["Makefile", RULE, "@echo b", "\nc d: e\n\tf\n", "b:\n\t@echo b\nc d: e\n\tf\n"],
        ["Makefile", RULE, "@echo b", "\n$(CC) a.c\n", "b:\n\t@echo b\n\t$(CC) a.c\n"],
        ["Makefile", RULE, "@echo b", "\nA=1 go build\n", "b:\n\t@echo b\n\tA=1 go build\n"],
        ["Makefile", RULE, "item b", "\nifdef A\n  export B=1\nendif", "b:\n\t@echo b\nifdef A\n  export B=1\nendif\n"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_statement_goes_beside_the_one_that_holds_the_anchor() {
    check_rows("insert_after", &[
        ["Dockerfile", "FROM a\nRUN apk add \\\n    curl\n", "RUN apk add", "RUN echo x", "FROM a\nRUN apk add \\\n    curl\nRUN echo x\n"],
        ["Dockerfile", "FROM a\nRUN a \\\n  b \\\n  c\n", "b \\", "# Why.\nARG X", "FROM a\nRUN a \\\n  b \\\n  c\n# Why.\nARG X\n"],
        ["Dockerfile", "FROM a\nCOPY --from=x a b\n", "COPY --from=x", "RUN make", "FROM a\nCOPY --from=x a b\nRUN make\n"],
        ["Dockerfile", "FROM a AS b\nRUN c\n", "FROM a", "USER d", "FROM a AS b\nUSER d\nRUN c\n"],
        ["Dockerfile", "FROM a\nRUN apk curl\n", "RUN apk", " add -q git", "FROM a\nRUN apk add -q git curl\n"],
    ]);
    check_rows("insert_before", &[
        ["Dockerfile", "FROM a\nRUN a \\\n  && b\n", "&& b", "USER c", "FROM a\nUSER c\nRUN a \\\n  && b\n"],
    ]);
}
