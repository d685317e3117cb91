; The mask swaps `enum` and `annotation` for other modifiers, so they are told by their text.
((class_declaration (modifiers) @_modifiers name: (_) @name [(class_body) (enum_class_body)]? @body)
  @item.enum @item.class @item.type
  (#match? @_modifiers "(^|\\s)enum(\\s+[a-z]+)*$"))
((class_declaration (modifiers) @_modifiers name: (_) @name [(class_body) (enum_class_body)]? @body)
  @item.annotation @item.class @item.type
  (#match? @_modifiers "(^|\\s)annotation(\\s+[a-z]+)*$"))
(class_declaration "interface" name: (_) @name [(class_body) (enum_class_body)]? @body)
  @item.interface @item.type
(class_declaration name: (_) @name [(class_body) (enum_class_body)]? @body) @item.class @item.type
(object_declaration name: (_) @name (class_body)? @body) @item.object @item.class @item.type
(companion_object name: (_) @name (class_body)? @body) @item.object @item.class
(companion_object "companion" @name !name (class_body)? @body) @item.object @item.class
(type_alias type: (_) @name "=" @head_end) @item.type
(enum_entry (identifier) @name (class_body)? @body) @item.variant

; In `= runTest { … }` over several lines, a caller may mean the value or what the braces hold.
; There the body has the `=` too, so that neither is taken for the other.
((class_body
  (function_declaration name: (_) @name
    (function_body (call_expression (annotated_lambda) @_lambda .)) @body) @item.method)
  (#match? @_lambda "\n"))
((enum_class_body
  (function_declaration name: (_) @name
    (function_body (call_expression (annotated_lambda) @_lambda .)) @body) @item.method)
  (#match? @_lambda "\n"))
((source_file
  (function_declaration
    [(user_type (identifier) @owner .) (user_type (identifier) @owner . (type_arguments) .)
     (nullable_type (user_type . (identifier) @owner))]
    name: (_) @name
    (function_body (call_expression (annotated_lambda) @_lambda .)) @body) @item.function)
  (#match? @_lambda "\n"))
((function_declaration name: (_) @name
  (function_body (call_expression (annotated_lambda) @_lambda .)) @body) @item.function
  (#match? @_lambda "\n"))

; Elsewhere the body of `= value` is the value.
(class_body (function_declaration name: (_) @name (function_body (_) @body .)?) @item.method)
(enum_class_body (function_declaration name: (_) @name (function_body (_) @body .)?) @item.method)
; At the top level, an extension's receiver qualifies its name.
(source_file
  (function_declaration
    [(user_type (identifier) @owner .) (user_type (identifier) @owner . (type_arguments) .)
     (nullable_type (user_type . (identifier) @owner))]
    name: (_) @name (function_body (_) @body .)?) @item.function)
(function_declaration name: (_) @name (function_body (_) @body .)?) @item.function
(secondary_constructor "constructor" @name (block)? @body) @item.constructor @item.method
(anonymous_initializer "init" @name (block) @body) @item.initializer @item.method

; A property's body is its value, or else its delegate, or else its accessors.
((source_file
  (property_declaration (modifiers) @_modifiers
    (variable_declaration (identifier) @name) "=" (expression) @body) @item.const @item.property)
  (#match? @_modifiers "(^|\\s)const(\\s+[a-z]+)*$"))
((class_body
  (property_declaration (modifiers) @_modifiers
    (variable_declaration (identifier) @name) "=" (expression) @body) @item.const @item.property @item.field)
  (#match? @_modifiers "(^|\\s)const(\\s+[a-z]+)*$"))
(source_file
  (property_declaration (variable_declaration (identifier) @name)
    [(expression) @body (property_delegate (_) @body .)])
  @item.property @item.variable)
(class_body
  (property_declaration (variable_declaration (identifier) @name)
    [(expression) @body (property_delegate (_) @body .)])
  @item.property @item.field)
(enum_class_body
  (property_declaration (variable_declaration (identifier) @name)
    [(expression) @body (property_delegate (_) @body .)])
  @item.property @item.field)
(source_file
  (property_declaration (variable_declaration (identifier) @name) @head_end [(getter) (setter)])
  @item.property @item.variable)
(source_file (property_declaration (variable_declaration (identifier) @name)) @item.property @item.variable)
(class_body
  (property_declaration (variable_declaration (identifier) @name) @head_end [(getter) (setter)])
  @item.property @item.field)
(class_body (property_declaration (variable_declaration (identifier) @name)) @item.property @item.field)
(enum_class_body
  (property_declaration (variable_declaration (identifier) @name) @head_end [(getter) (setter)])
  @item.property @item.field)
(enum_class_body (property_declaration (variable_declaration (identifier) @name)) @item.property @item.field)
(class_parameter ["val" "var"] (identifier) @name (expression)? @body) @item.property @item.field

(annotation) @decoration
; Outside a class, the mask makes each annotation a statement.
([(source_file [(identifier) (navigation_expression) (call_expression)] @decoration)
  (block [(identifier) (navigation_expression) (call_expression)] @decoration)
  (lambda_literal [(identifier) (navigation_expression) (call_expression)] @decoration)]
  (#match? @decoration "^@"))
((block_comment) @decoration.doc (#match? @decoration.doc "^/[*][*][^/]"))
