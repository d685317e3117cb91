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
  (_ left: (_ object: (_) @owner property: (_) @name)
    !operator
    right: (_ body: (statement_block) @body))) @item.function

(lexical_declaration
  (variable_declarator name: (_) @name value: (class body: (_) @body)) @declarator)
  @item.class @item.const @item.type
(lexical_declaration
  "const" (variable_declarator name: (_) @name value: (_ body: (_) @body)) @declarator)
  @item.function @item.const
(lexical_declaration (variable_declarator name: (_) @name value: (_ body: (_) @body)) @declarator)
  @item.function @item.variable
(variable_declaration (variable_declarator name: (_) @name value: (_ body: (_) @body)) @declarator)
  @item.function @item.variable

; Other variables are items only at the top of a file, or when exported.
(program [
  (lexical_declaration
    "const" (variable_declarator name: (identifier) @name value: (_)? @body) @declarator) @item.const
  (lexical_declaration
    "let" (variable_declarator name: (identifier) @name value: (_)? @body) @declarator) @item.variable
  (variable_declaration
    (variable_declarator name: (identifier) @name value: (_)? @body) @declarator) @item.variable])
(export_statement [
  (lexical_declaration
    "const" (variable_declarator name: (identifier) @name value: (_)? @body) @declarator) @item.const
  (lexical_declaration
    "let" (variable_declarator name: (identifier) @name value: (_)? @body) @declarator) @item.variable
  (variable_declaration
    (variable_declarator name: (identifier) @name value: (_)? @body) @declarator) @item.variable])

; A test is a call of `describe`, `it` or `test`, also as in `it.only` and `it.each(rows)`.
((expression_statement (_
  function: (_) @_callee
  arguments: (_ . (_) @name (_ body: (_) @body)))) @item.test
  (#match? @_callee "^([fx]?(describe|it)|x?test|Deno[.]test)([.][a-zA-Z]+)*($|[(`<])"))
; Without a callback in sight, only a string is taken for a title.
((expression_statement (_
  function: (_) @_callee
  arguments: (_ . [(string) (template_string)] @name))) @item.test
  (#any-of? @_callee
    "describe" "describe.only" "describe.skip" "describe.todo" "it" "it.only" "it.skip" "it.todo"
    "test" "test.only" "test.skip" "test.todo"))

(export_statement) @wrapper
(decorator) @decoration
((comment) @decoration (#match? @decoration "^/[*][*][^/]"))
