//! Tenon's language pack for tree-sitter-python = "0.25".
