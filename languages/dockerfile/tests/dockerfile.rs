//! The Dockerfile pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check_items, check_masks, check_verdicts, diagnostics, outline};
use tenon_fixtures as fixtures;
use tenon_pack_dockerfile::DockerfilePack;

fn codes(path: &str, text: &str) -> Vec<String> {
    diagnostics::<DockerfilePack>(path, text).into_iter().map(|found| found.code).collect()
}

#[test]
fn judges_instructions() {
    check_verdicts(
        "Dockerfile",
        &[
            "# Nothing yet.\n",
            "FROM a\nRUN b\n«&& c\n",
            "FROM a\n«COPY b\n",
            "«RUN a\nFROM b\n",
            "FROM a AS b\n«FROM c AS b\n",
            "FROM a\n«ENV b\n",
            "FROM a\n«ENV b=1 \\\nRUN c\n",
            "FROM a\nRUN cat «<<E\nb\n",
        ],
    );
}

#[test]
fn the_grammar_reads_what_is_masked() {
    check_masks::<DockerfilePack>(
        "Dockerfile",
        &[
            "FROM --platform=$A ${B%%-*}:${C} as d\nRUN echo \"it's $((1 << 2))\" \\\n\n  # e\n  f\n",
            "FROM a\nRUN python3 <<'E' && cat <<-F > b\nprint(1)\nE\n\tc\n\tF\nCOPY <<G /d\nG\n",
            "FROM a\nENV b=\"c \\\n  d\" e=f\nENV g=\nENV h i j\nLABEL \"k\"=l\nARG m n=o\n",
            "FROM a\nEXPOSE ${B:-80}/tcp\nUSER \"c\"\nWORKDIR /d e\nCMD [ 'f' ]\nCMD []\n",
            "FROM a\nHEALTHCHECK --interval=1s \\\n  CMD b || c\nONBUILD COPY --from=d e f\n",
            "# escape=`\nFROM a\nWORKDIR C:\\\nRUN b `\n  c\n",
        ],
    );
}

#[test]
fn a_stage_holds_its_instructions() {
    let text = "ARG V=1\nFROM a:1 AS b\nENV C=1\nENV D=1 E=2\nrun f\nFROM g:2\nONBUILD RUN h\n";
    let expected = [
        "instruction:ARG.V",
        "stage:b",
        "instruction:b.ENV.C",
        "instruction:b.ENV",
        "instruction:b.run",
        "stage:g",
        "instruction:g.ONBUILD",
    ];
    assert_eq!(outline("Dockerfile", text), expected);
}

#[test]
fn items_span_their_comments_and_heredocs() {
    check_items(
        "Dockerfile",
        &[
            ("stage:b", "«# B.\nFROM a AS b\n‹RUN c\n# D.\nRUN d›»\n\n# E.\nFROM e\nRUN f\n"),
            ("stage:a", "# syntax=docker/dockerfile:1\n«FROM a»\nFROM b\nRUN c"),
            ("stage:b", "FROM a\n«FROM b\n‹RUN c›»"),
            ("instruction:a.RUN", "FROM a\n«# B.\nRUN ‹b \\\n  # C.\n  c›»\nUSER d\n"),
            ("instruction:a.RUN", "FROM a\n«RUN ‹cat <<E\nFROM b\nE›»\nUSER c\n"),
            ("variable:a.ENV.B", "FROM a\n«ENV B=‹\"c d\"›»\n"),
            ("instruction:a.RUN", "FROM a\n«RUN ‹b \\\n{% if c %}\n  d \\\n{% endif %}\n  e›»\n"),
            ("variable:a.ENV.B", "FROM a\n«ENV B ‹c d›»\n"),
        ],
    );
}

#[test]
fn templates_and_fragments_are_dialects() {
    let template = "FROM a\n{% if b %}\nRUN c\n{% endif %}\n";
    assert_eq!(codes("Dockerfile", template), ["dialect"]);
    assert_eq!(
        codes("Dockerfile", &template.replace("{% endif %}", "")),
        ["dialect", "unbalanced"]
    );
    assert_eq!(codes("part.dockerfile", "RUN a\n"), ["dialect"]);
    assert_eq!(codes("Dockerfile", "RUN a\n"), ["syntax"]);
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<DockerfilePack>();
}
