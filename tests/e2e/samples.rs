//! A small file in each language, with edits that suit it.

/// A file in which `1000` and `"naïve"` occur once each.
pub struct Sample {
    pub file: &'static str,
    pub text: &'static str,
    /// A line, and lines that can follow it at its indentation.
    pub insert: [&'static str; 2],
    /// The name of an item, its text, and a replacement at the file's columns.
    pub item: Option<[&'static str; 3]>,
    /// A line that can go, with its indentation and break.
    pub spare_line: &'static str,
}

const SCRIPT: Sample = Sample {
    file: "a.js",
    text: "const LIMIT = 1000;\nconst TAGS = [\"naïve\", `日本\n  語`];\n\nclass Till {\n    /** Opens — once. */\n    open(key) {\n        check(key);\n        ring();\n    }\n}\n\nexport function shut() {\n    return 0;\n}\n",
    insert: ["check(key);", "if (key) {\n    turn();\n}"],
    item: Some([
        "shut",
        "function shut() {\n    return 0;\n}",
        "function shut() {\n    return 1;\n}",
    ]),
    spare_line: "        ring();\n",
};

const COMPONENT: Sample = Sample {
    file: "a.jsx",
    text: "const LIMIT = 1000;\n\nconst Card = () => (\n    <div title=\"naïve\">\n        <b>日本</b>\n        <hr />\n    </div>\n);\n\nfunction shut() {\n    return 0;\n}\n",
    insert: ["<b>日本</b>", "<p>\n    é\n</p>"],
    spare_line: "        <hr />\n",
    ..SCRIPT
};

const PROSE: Sample = Sample {
    file: "a.txt",
    text: "# Café\n\nIt seats 1000, says the \"naïve\" owner.\n\n- tea\n- 抹茶\n    - iced\n\nShut on Mondays.\n",
    insert: ["- tea", "- milk\n    - warm"],
    item: None,
    spare_line: "    - iced\n",
};

const CLASS: Sample = Sample {
    file: "a.java",
    text: "class Till {\n    int limit = 1000; // 円\n    String[] tags = {\"naïve\", \"\"};\n\n    /** Opens — once. */\n    void open(int key) {\n        check(key);\n        ring();\n    }\n\n    int shut() {\n        return 0;\n    }\n}\n",
    insert: ["check(key);", "if (key > 0) {\n    turn();\n}"],
    item: Some([
        "shut",
        "int shut() {\n        return 0;\n    }",
        "int shut() {\n        return 1;\n    }",
    ]),
    ..SCRIPT
};

const FUNCTIONS: Sample = Sample {
    file: "a.c",
    text: "#define LIMIT 1000\n\nconst char *tags[] = {\"naïve\", \"円\"};\n\n/* Opens — once. */\nvoid open(int key) {\n    check(key);\n    ring();\n}\n\nint shut(void) {\n    return 0;\n}\n",
    item: Some([
        "shut",
        "int shut(void) {\n    return 0;\n}",
        "int shut(void) {\n    return 1;\n}",
    ]),
    spare_line: "    ring();\n",
    ..CLASS
};

pub const SAMPLES: [Sample; 21] = [
    CLASS,
    Sample { file: "a.cs", ..CLASS },
    FUNCTIONS,
    Sample { file: "a.cpp", ..FUNCTIONS },
    Sample {
        file: "a.go",
        text: "package till\n\nconst limit = 1000 // 円\n\nvar tags = []string{\"naïve\", \"\"}\n\n// Opens — once.\nfunc open(key int) {\n    check(key)\n    ring()\n}\n\nfunc shut() int {\n    return 0\n}\n",
        insert: ["check(key)", "if key > 0 {\n    turn()\n}"],
        item: Some([
            "shut",
            "func shut() int {\n    return 0\n}",
            "func shut() int {\n    return 1\n}",
        ]),
        spare_line: "    ring()\n",
    },
    Sample {
        file: "a.php",
        text: "<?php\nconst LIMIT = 1000; // 円\n\nclass Till {\n    /** Opens — once. */\n    function open($key) {\n        check($key);\n        ring();\n        return [\"naïve\", 2];\n    }\n}\n\nfunction shut() {\n    return 0;\n}\n",
        insert: ["check($key);", "if ($key) {\n    turn();\n}"],
        ..SCRIPT
    },
    Sample {
        file: "a.rb",
        text: "LIMIT = [1000, \"naïve\"] # 円\n\nclass Till\n    # Opens — once.\n    def open(key)\n        check(key)\n        ring\n    end\nend\n\ndef shut\n    0\nend\n",
        insert: ["check(key)", "if key\n    turn\nend"],
        item: Some(["shut", "def shut\n    0\nend", "def shut\n    1\nend"]),
        spare_line: "        ring\n",
    },
    Sample {
        file: "a.sh",
        text: "LIMIT=1000 # 円\ntags=(\"naïve\" plain)\n\n# Opens — once.\nopen() {\n    check key\n    ring\n}\n\nshut() {\n    return 0\n}\n",
        insert: ["check key", "if true; then\n    turn\nfi"],
        item: Some(["shut", "shut() {\n    return 0\n}", "shut() {\n    return 1\n}"]),
        spare_line: "    ring\n",
    },
    Sample {
        file: "a.css",
        text: "/* Opens — once. */\nopen, .yen {\n    z-index: 1000;\n    content: \"naïve\"; /* 円 */\n    top: 0;\n}\n\nshut {\n    left: 0\n}\n",
        insert: ["z-index: 1000;", "margin:\n    1px 2px;"],
        item: Some(["shut", "shut {\n    left: 0\n}", "shut {\n    left: 1px\n}"]),
        spare_line: "    top: 0;\n",
    },
    Sample {
        file: "a.yml",
        text: "limit: 1000 # 円\ntags: [\"naïve\", plain]\nopen:\n    - check: key\n      ring: true\n    - turn\n\n# Shut — often.\nshut:\n    day: 0\n",
        insert: ["ring: true", "hours:\n    - 9"],
        item: Some(["shut", "shut:\n    day: 0", "shut:\n    day: 1\n    hour: 2"]),
        spare_line: "    - turn\n",
    },
    Sample {
        file: "a.geml",
        text: "# Café {#open}\n\nIt seats 1000, says the \"naïve\" owner.\n\n- tea\n- 抹茶\n    - iced\n\n## Mondays {#shut}\n\nNo tea.\n",
        ..PROSE
    },
    Sample {
        file: "a.rs",
        text: "#[cfg(unix)]\nuse std::{fs, io};\n\nconst LIMIT: (u32, &str) = (1000, \"naïve\");\n\nenum Coin {\n    Yen, // 円\n    Euro,\n}\n\nimpl Till {\n    /// Opens — once.\n    #[inline]\n    fn open(key: u8) {\n        check(key);\n        ring();\n    }\n}\n\nfn shut() -> u8 {\n    0\n}\n",
        insert: ["check(key);", "if key > 0 {\n    turn();\n}"],
        item: Some(["shut", "fn shut() -> u8 {\n    0\n}", "fn shut() -> u8 {\n    1\n}"]),
        ..SCRIPT
    },
    Sample {
        file: "a.py",
        text: "LIMIT = (1000, \"naïve\")  # 円\n\n\nclass Till:\n    @cached\n    def open(self, key):\n        '''Opens —\n        once.'''\n        check(key)\n        ring()\n\n\ndef shut():\n    return 0\n",
        insert: ["check(key)", "if key:\n    turn()"],
        item: Some(["shut", "def shut():\n    return 0", "def shut():\n    stop()\n    return 1"]),
        spare_line: "        ring()\n",
    },
    SCRIPT,
    Sample { file: "a.ts", ..SCRIPT },
    COMPONENT,
    Sample { file: "a.tsx", ..COMPONENT },
    Sample {
        file: "a.json",
        text: "{\n    \"limit\": 1000,\n    \"円\": true,\n    \"tags\": [\"naïve\", {}],\n    \"shut\": {\n        \"day\": 0\n    }\n}\n",
        insert: ["\"円\": true,", "\"open\": [\n    9\n],"],
        item: Some([
            "shut",
            "\"shut\": {\n        \"day\": 0\n    }",
            "\"shut\": {\n        \"day\": 1\n    }",
        ]),
        spare_line: "    \"円\": true,\n",
    },
    Sample {
        file: "a.toml",
        text: "limit = 1000 # 円\nopen = true\ntags = [\n    \"naïve\",\n    { a = 2 },\n]\n\n# Shut — often.\n[shut]\nday = 0\n",
        insert: ["open = true", "hours = [\n    9,\n]"],
        item: Some(["shut", "[shut]\nday = 0", "[shut]\nday = 1\nhour = 2"]),
        spare_line: "    { a = 2 },\n",
    },
    Sample { file: "a.md", ..PROSE },
    PROSE,
];
