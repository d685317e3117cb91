; What the grammar accepts and javac's parser does not.

; The grammar takes a keyword for a name wherever that keyword cannot stand.
([(identifier) (type_identifier)] @error
  (#any-of? @error
    "abstract" "assert" "boolean" "break" "byte" "case" "catch" "char" "class" "const" "continue"
    "default" "do" "double" "else" "enum" "extends" "false" "final" "finally" "float" "for" "goto"
    "if" "implements" "import" "instanceof" "int" "interface" "long" "native" "new" "null" "package"
    "private" "protected" "public" "return" "short" "static" "strictfp" "switch" "synchronized"
    "throw" "throws" "transient" "true" "try" "void" "volatile" "while")
  (#set! message "a keyword cannot be a name"))
; The grammar makes names of these two in `A.super::f` and `void f(@A B this)`, as the mask does
; in a constructor.
([(local_variable_declaration type: (type_identifier) @error)
  (variable_declarator name: (identifier) @error)
  (method_declaration name: (identifier) @error)
  (scoped_identifier (identifier) @error)]
  (#any-of? @error "this" "super")
  (#set! message "a keyword cannot be a name"))

; A rule of a `switch` may give any value, and `yield -1;` may be read as a subtraction.
((_
  (expression_statement
    [(identifier) (this) (field_access) (array_access) (binary_expression) (unary_expression)
     (ternary_expression) (instanceof_expression) (cast_expression) (lambda_expression)
     (parenthesized_expression) (method_reference) (array_creation_expression) (class_literal)
     (_literal)] @error)) @_holder
  (#not-match? @_holder "^(case|default)(?-u:\\b)")
  (#not-match? @error "^yield(?-u:\\b)")
  (#set! message "not a statement"))
((switch_block_statement_group
  (expression_statement [(identifier) (field_access) (binary_expression) (_literal)] @error))
  (#not-match? @error "^yield(?-u:\\b)")
  (#set! message "not a statement"))
((for_statement ["(" ","] . init: [(identifier) (binary_expression) (_literal)] @error)
  (#set! message "not a statement"))
((for_statement update: [(identifier) (binary_expression) (unary_expression) (_literal)] @error)
  (#set! message "not a statement"))
([(if_statement (local_variable_declaration) @error)
  (while_statement (local_variable_declaration) @error)
  (for_statement body: (local_variable_declaration) @error)
  (enhanced_for_statement (local_variable_declaration) @error)]
  (#set! message "a declaration needs a block around it"))

((program
  [(expression_statement) (block) (if_statement) (for_statement) (enhanced_for_statement)
   (while_statement) (do_statement) (try_statement) (return_statement) (throw_statement)
   (labeled_statement)] @error)
  (#set! message "a statement must be inside a method"))
((block [(import_declaration) (package_declaration)] @error)
  (#set! message "this belongs at the top of the file"))
((program [(import_declaration) (package_declaration)] . (package_declaration) @error)
  (#set! message "the package must come first"))
((program
  [(class_declaration) (interface_declaration) (enum_declaration) (record_declaration)
   (local_variable_declaration) (method_declaration) ";"] @_before
  . (import_declaration) @error)
  (#set! message "imports must come before everything but the package"))
((program (package_declaration) [(local_variable_declaration) (method_declaration)] @error)
  (#set! message "in a package, fields and methods must be inside a class"))
((import_declaration (identifier) . ";") @error
  (#not-match? @error "^import\\s+module\\s")
  (#set! message "an import needs a qualified name"))

((modifiers
  _ @_earlier
  ["public" "protected" "private" "abstract" "static" "final" "default" "synchronized" "native"
   "transient" "volatile" "sealed"] @error)
  (#eq? @_earlier @error)
  (#set! message "repeated modifier"))
([(block (local_variable_declaration (modifiers ["public" "protected" "private" "static"] @error)))
  (formal_parameter (modifiers ["public" "protected" "private" "static"] @error))
  (enum_constant (modifiers ["public" "protected" "private" "static" "final"] @error))]
  (#set! message "this modifier is not allowed here"))

([(class_declaration name: (_) @_type body: (_ (constructor_declaration name: (_) @error)))
  (record_declaration name: (_) @_type body: (_ (constructor_declaration name: (_) @error)))
  (enum_declaration name: (_) @_type body: (_ (_ (constructor_declaration name: (_) @error))))]
  (#not-eq? @_type @error)
  (#set! message "a method needs a return type, and a constructor the name of its class"))
((object_creation_expression (class_body (constructor_declaration name: (_) @error)))
  (#set! message "a method needs a return type"))
((class_declaration body: (_ (compact_constructor_declaration name: (_) @error)))
  (#set! message "only a record's constructor can leave out its parameters"))

([(field_declaration type: (void_type) @error)
  (local_variable_declaration type: (void_type) @error)]
  (#set! message "a variable cannot be `void`"))
((object_creation_expression type: [(void_type) (integral_type) (floating_point_type) (boolean_type)] @error)
  (#set! message "`new` needs a class or an array"))
((formal_parameters (spread_parameter) @error . ",")
  (#set! message "only the last parameter can take `...`"))
([(type_list (generic_type (type_arguments "<" . ">") @error))
  (local_variable_declaration type: (generic_type (type_arguments "<" . ">") @error))
  (field_declaration type: (generic_type (type_arguments "<" . ">") @error))
  (formal_parameter type: (generic_type (type_arguments "<" . ">") @error))
  (method_declaration type: (generic_type (type_arguments "<" . ">") @error))]
  (#set! message "only `new` can leave out the type arguments"))

((template_expression) @error (#set! message "expected a name after `.`"))
((string_fragment) @error (#match? @error "\\n") (#set! message "unclosed string"))
((escape_sequence) @error
  (#match? @error "^\\\\[^bstnfru0-7\"'\\\\\\r\\n]")
  (#set! message "unknown escape"))
((character_literal) @error (#match? @error "^'[^\\\\][^']") (#set! message "more than one character"))
