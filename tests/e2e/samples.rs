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

pub const SAMPLES: [Sample; 35] = [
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
    Sample {
        file: "a.ipy",
        text: "%ls\nLIMIT = (1000, \"naïve\")  # 円\n\n\ndef open(key):\n    check(key)\n    ring()\n\n\ndef shut():\n    return 0\n",
        insert: ["check(key)", "if key:\n    turn()"],
        item: Some(["shut", "def shut():\n    return 0", "def shut():\n    return 1"]),
        spare_line: "    ring()\n",
    },
    Sample {
        file: "a.scss",
        text: "$limit: 1000; // 円\n\n.open {\n    content: \"naïve\";\n    top: 2px;\n    left: 3px;\n}\n\nshut {\n    order: 0;\n}\n",
        insert: ["top: 2px;", "b {\n    right: 4px;\n}"],
        item: Some(["shut", "shut {\n    order: 0;\n}", "shut {\n    order: 1;\n}"]),
        spare_line: "    left: 3px;\n",
    },
    Sample {
        file: "a.less",
        text: "@limit: 1000; // 円\n\n.open {\n    content: \"naïve\";\n    top: 2px;\n    left: 3px;\n}\n\nshut {\n    order: 0;\n}\n",
        insert: ["top: 2px;", "b {\n    right: 4px;\n}"],
        item: Some(["shut", "shut {\n    order: 0;\n}", "shut {\n    order: 1;\n}"]),
        spare_line: "    left: 3px;\n",
    },
    Sample {
        file: "a.jsonl",
        text: "{\"limit\": 1000, \"tags\": [\"naïve\", \"a long string of words\"]}\n{\"円\": \"open all day long\"}\n{\"shut\": {\"day\": 0}}\n",
        insert: ["{\"円\": \"open all day long\"}", "{\"hours\": 9}"],
        item: Some(["day", "\"day\": 0", "\"day\": 1"]),
        spare_line: "{\"円\": \"open all day long\"}\n",
    },
    Sample {
        file: "a.kt",
        text: "val limit = 1000 // 円\nval tags = listOf(\"naïve\", \"\")\n\n/** Opens — once. */\nfun open(key: Int) {\n    check(key)\n    ring()\n}\n\nfun shut(): Int {\n    return 0\n}\n",
        insert: ["check(key)", "if (key > 0) {\n    turn()\n}"],
        item: Some([
            "shut",
            "fun shut(): Int {\n    return 0\n}",
            "fun shut(): Int {\n    return 1\n}",
        ]),
        spare_line: "    ring()\n",
    },
    Sample {
        file: "a.swift",
        text: "let limit = 1000 // 円\nlet tags = [\"naïve\", \"\"]\n\n/// Opens — once.\nfunc open(key: Int) {\n    check(key)\n    ring()\n}\n\nfunc shut() -> Int {\n    return 0\n}\n",
        insert: ["check(key)", "if key > 0 {\n    turn()\n}"],
        item: Some([
            "shut",
            "func shut() -> Int {\n    return 0\n}",
            "func shut() -> Int {\n    return 1\n}",
        ]),
        spare_line: "    ring()\n",
    },
    Sample {
        file: "a.tf",
        text: "limit = 1000 # 円\ntags = [\"naïve\", \"\"]\n\n# Opens — once.\nopen {\n    key = true\n    ring = false\n}\n\nshut {\n    day = 0\n}\n",
        insert: ["key = true", "hours {\n    from = 9\n}"],
        item: Some(["shut", "shut {\n    day = 0\n}", "shut {\n    day = 1\n}"]),
        spare_line: "    ring = false\n",
    },
    Sample {
        file: "a.proto",
        text: "syntax = \"proto3\"; // 円\n\n// Opens — once, says the \"naïve\" owner.\nmessage open {\n    string key = 1000;\n    bool ring = 2;\n}\n\nenum shut {\n    DAY = 0;\n}\n",
        insert: ["bool ring = 2;", "message Hours {\n    bool early = 3;\n}"],
        item: Some(["shut", "enum shut {\n    DAY = 0;\n}", "enum shut {\n    NIGHT = 0;\n}"]),
        spare_line: "    bool ring = 2;\n",
    },
    Sample {
        file: "a.xml",
        text: "<till tags=\"naïve\">\n    <limit>1000</limit>\n    <!-- Opens — once. -->\n    <open>日本</open>\n    <ring/>\n    <shut>\n        <day>0</day>\n    </shut>\n</till>\n",
        insert: ["<ring/>", "<hours>\n    <from/>\n</hours>"],
        item: Some([
            "shut",
            "<shut>\n        <day>0</day>\n    </shut>",
            "<shut>\n        <day>1</day>\n    </shut>",
        ]),
        spare_line: "    <ring/>\n",
    },
    Sample {
        file: "a.html",
        text: "<div id=\"open\">\n    <b>日本</b>\n    <i>tea</i>\n    We open at nine on most days, and close when the last guest has gone home.\n    Bring your own cup for a lower price, or borrow one from the shelf by the door.\n</div>\n<script>\n    const LIMIT = 1000;\n    check(\"naïve\");\n\n    function shut() {\n        return 0;\n    }\n</script>\n",
        insert: ["<b>日本</b>", "<p>\n    é\n</p>"],
        item: Some([
            "shut",
            "function shut() {\n        return 0;\n    }",
            "function shut() {\n        return 1;\n    }",
        ]),
        spare_line: "    <i>tea</i>\n",
    },
    Sample {
        file: "a.svelte",
        text: "<script>\n    const LIMIT = 1000;\n    check(\"naïve\");\n\n    function shut() {\n        return 0;\n    }\n</script>\n\n<div id=\"open\">\n    <b>日本</b>\n    <i>tea</i>\n    We open at nine on most days, and close when the last guest has gone home.\n    Bring your own cup for a lower price, or borrow one from the shelf by the door.\n</div>\n",
        insert: ["<b>日本</b>", "<p>\n    é\n</p>"],
        item: Some([
            "shut",
            "function shut() {\n        return 0;\n    }",
            "function shut() {\n        return 1;\n    }",
        ]),
        spare_line: "    <i>tea</i>\n",
    },
    Sample {
        file: "a.vue",
        text: "<template>\n    <b>日本</b>\n    <i>tea</i>\n    We open at nine on most days, and close when the last guest has gone home.\n    Bring your own cup for a lower price, or borrow one from the shelf by the door.\n</template>\n\n<script>\n    const LIMIT = 1000;\n    check(\"naïve\");\n\n    function shut() {\n        return 0;\n    }\n</script>\n",
        insert: ["<b>日本</b>", "<p>\n    é\n</p>"],
        item: Some([
            "shut",
            "function shut() {\n        return 0;\n    }",
            "function shut() {\n        return 1;\n    }",
        ]),
        spare_line: "    <i>tea</i>\n",
    },
    Sample {
        file: "a.dockerfile",
        text: "FROM base AS open\n# Opens — once.\nENV limit=1000\nRUN echo \"naïve\" 円\nUSER till\n\nFROM other AS shut\nEXPOSE 80\n",
        insert: ["USER till", "WORKDIR /till"],
        item: Some(["shut", "FROM other AS shut\nEXPOSE 80", "FROM other AS shut\nEXPOSE 81"]),
        spare_line: "USER till\n",
    },
    Sample {
        file: "a.mk",
        text: "limit = 1000 # 円\ntags = \"naïve\"\nring = yes\n\n# Opens — once.\nopen: key\n\nshut: day0\n",
        insert: ["ring = yes", "hours = 9"],
        item: Some(["shut", "shut: day0", "shut: day1"]),
        spare_line: "ring = yes\n",
    },
];
