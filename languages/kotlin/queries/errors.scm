; What the grammar accepts and the compiler's parser does not.

; The grammar takes a keyword for a name wherever that keyword cannot stand.
((identifier) @error
  (#any-of? @error
    "as" "do" "else" "for" "fun" "if" "in" "interface" "is" "object" "package" "return" "throw"
    "try" "typealias" "val" "var" "when" "while")
  (#set! message "a keyword cannot be a name"))
; `a::class` is the one place for this one.
([(infix_expression (identifier) @error) (class_declaration name: (_) @error)]
  (#eq? @error "class")
  (#set! message "a keyword cannot be a name"))
((infix_expression . (_) . (identifier) @error)
  (#any-of? @error "true" "false" "null" "this" "super" "break" "continue")
  (#set! message "a keyword cannot be a name"))

((string_literal (string_content) @error)
  (#match? @error "\n")
  (#set! message "this string is not closed on its line"))
((string_literal (escape_sequence) @error)
  (#not-match? @error "^.[tbnr'\"\\\\$u]")
  (#set! message "invalid escape"))

; This is what comes of putting a block in the place of a function's value.
((function_body (lambda_literal (return_expression !label) @error))
  (#set! message "after `=`, braces make a lambda, which cannot `return`: drop the `=`"))
