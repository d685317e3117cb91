; What the grammar accepts and the compiler's parser does not.

; The grammar takes a keyword for a name wherever that keyword cannot stand. Swift does so only
; after a dot and in labels.
([(statements (simple_identifier) @error)
  (source_file (simple_identifier) @error)
  (call_expression . (simple_identifier) @error)
  (pattern bound_identifier: (_) @error)
  (property_declaration value: (simple_identifier) @error)
  (assignment result: (simple_identifier) @error)]
  (#any-of? @error
    "as" "case" "catch" "class" "else" "enum" "extension" "for" "func" "guard" "import" "in" "let"
    "protocol" "return" "static" "struct" "typealias" "var" "where" "while")
  (#set! message "a keyword cannot be a name"))

((line_str_text) @error
  (#match? @error "\n")
  (#set! message "this string is not closed on its line"))
