//! GEML: the document, its history sidecar, and the language pack.
