//! Tenon's language pack for tree-sitter-json = "0.24".
