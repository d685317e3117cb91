; Where no keyword can stand, the grammar reads one as a name.
([(identifier) (type_identifier) (field_identifier)] @error
  (#any-of? @error "if" "else" "for" "while" "do" "switch" "case" "return" "break" "continue" "goto"
    "struct" "union" "enum" "typedef" "static" "const" "void" "int" "char")
  (#set! message "a keyword cannot be a name"))

(translation_unit
  [(if_statement) (for_statement) (while_statement) (do_statement) (switch_statement)
   (return_statement) (break_statement) (continue_statement) (case_statement)] @error
  (#set! message "a statement must be inside a function"))

((concatenated_string (identifier) @error)
  (#match? @error "^[a-z][a-z0-9_]*$")
  (#set! message "expected `,` or an operator between a string and a name"))
