//! Tenon's language pack for tree-sitter-rust = "0.24".
