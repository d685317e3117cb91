(function_declaration name: (_) @name body: (_) @body) @item.function
(generator_function_declaration name: (_) @name body: (_) @body) @item.function
(class_declaration name: (_) @name body: (_) @body) @item.class @item.type

; Members are reached from their container: as roots, their many modifiers make the query slow to
; compile.
(class_body (_ name: (_) @name parameters: (_) body: (_)? @body) @item.method)
(object (_ name: (_) @name body: (_) @body) @item.method)

; Of all values, only functions and classes have a `body`.
(pair key: (_) @name value: (_ body: (_) @body)) @item.method
(export_statement "default" @name value: (class body: (_) @body) @item.class @item.type)
(export_statement "default" @name value: (_ body: (_) @body) @item.function)
(expression_statement
  (assignment_expression
    left: (member_expression object: (_) @owner property: (_) @name)
    right: (_ body: (statement_block) @body))) @item.function

; A function that shares its statement with other variables is its own declarator alone.
(lexical_declaration
  (variable_declarator name: (_) @name value: (_ body: (_) @body)) @item.function @item.const ",")
(lexical_declaration
  "," (variable_declarator name: (_) @name value: (_ body: (_) @body)) @item.function @item.const)
(variable_declaration
  (variable_declarator name: (_) @name value: (_ body: (_) @body)) @item.function @item.variable ",")
(variable_declaration
  "," (variable_declarator name: (_) @name value: (_ body: (_) @body)) @item.function @item.variable)

(lexical_declaration (variable_declarator name: (_) @name value: (class body: (_) @body)))
  @item.class @item.const @item.type
(lexical_declaration "const" (variable_declarator name: (_) @name value: (_ body: (_) @body)))
  @item.function @item.const
(lexical_declaration (variable_declarator name: (_) @name value: (_ body: (_) @body)))
  @item.function @item.variable
(variable_declaration (variable_declarator name: (_) @name value: (_ body: (_) @body)))
  @item.function @item.variable

; Other variables are items only at the top of a file, or when exported.
(program [
  (lexical_declaration "const" (variable_declarator name: (identifier) @name value: (_)? @body)) @item.const
  (lexical_declaration "let" (variable_declarator name: (identifier) @name value: (_)? @body)) @item.variable
  (variable_declaration (variable_declarator name: (identifier) @name value: (_)? @body)) @item.variable])
(export_statement [
  (lexical_declaration "const" (variable_declarator name: (identifier) @name value: (_)? @body)) @item.const
  (lexical_declaration "let" (variable_declarator name: (identifier) @name value: (_)? @body)) @item.variable
  (variable_declaration (variable_declarator name: (identifier) @name value: (_)? @body)) @item.variable])

(export_statement) @wrapper
(decorator) @decoration
((comment) @decoration (#match? @decoration "^/[*][*][^/]"))
