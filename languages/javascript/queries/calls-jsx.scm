; A name in lower case is an HTML tag.
((jsx_opening_element name: (_) @callee) @call (#match? @callee "^[^a-z]|[.]"))
((jsx_self_closing_element name: (_) @callee) @call (#match? @callee "^[^a-z]|[.]"))
(jsx_opening_element name: (identifier) @label)
(jsx_self_closing_element name: (identifier) @label)
(jsx_closing_element name: (_) @label)
