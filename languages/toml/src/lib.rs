//! Tenon's language pack for tree-sitter-toml-ng = "0.7".
