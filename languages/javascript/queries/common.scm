(function_declaration name: (_) @name body: (_) @body) @item.function
(generator_function_declaration name: (_) @name body: (_) @body) @item.function
(class_declaration name: (_) @name body: (_) @body) @item.class @item.type
(method_definition name: (_) @name body: (_) @body) @item.method

; Of all values, only functions and classes have a `body`.
(pair key: (_) @name value: (_ body: [(statement_block) (expression)] @body)) @item.method
(lexical_declaration "const" .
  (variable_declarator name: (identifier) @name value: (class body: (_) @body)) .)
  @item.class @item.const @item.type
(lexical_declaration "const" .
  (variable_declarator name: (identifier) @name value: (_ body: (_) @body)) . (comment)? .)
  @item.function @item.const
(lexical_declaration "let" .
  (variable_declarator name: (identifier) @name value: (_ body: (_) @body)) . (comment)? .)
  @item.function @item.variable
(variable_declaration .
  (variable_declarator name: (identifier) @name value: (_ body: (_) @body)) . (comment)? .)
  @item.function @item.variable
(expression_statement
  (assignment_expression
    left: (member_expression object: (_) @owner property: (_) @name)
    right: (_ body: (statement_block) @body))) @item.function

(export_statement "default" @name value: (class body: (_) @body) @item.class @item.type)
(export_statement "default" @name value: (_ body: (_) @body) @item.function)

; Other variables are items only at the top of a file, or when exported.
(program [
  (lexical_declaration "const" .
    (variable_declarator name: (identifier) @name value: (_)? @body) . (comment)? .)
    @item.const @item.variable
  (lexical_declaration "let" .
    (variable_declarator name: (identifier) @name value: (_)? @body) . (comment)? .) @item.variable
  (variable_declaration .
    (variable_declarator name: (identifier) @name value: (_)? @body) . (comment)? .) @item.variable])
(export_statement [
  (lexical_declaration "const" .
    (variable_declarator name: (identifier) @name value: (_)? @body) . (comment)? .)
    @item.const @item.variable
  (lexical_declaration "let" .
    (variable_declarator name: (identifier) @name value: (_)? @body) . (comment)? .) @item.variable
  (variable_declaration .
    (variable_declarator name: (identifier) @name value: (_)? @body) . (comment)? .) @item.variable])

(export_statement) @wrapper
(decorator) @decoration
((comment) @decoration (#match? @decoration "^/[*][*][^/]"))
