//! Tenon's language pack for tree-sitter-typescript = "0.23".
