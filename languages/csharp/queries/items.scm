(namespace_declaration name: (_) @name body: (_) @body) @item.namespace @item.module
(class_declaration name: (_) @name body: (_)? @body) @item.class @item.type
(record_declaration name: (_) @name body: (_)? @body) @item.record @item.class @item.type
(struct_declaration name: (_) @name body: (_)? @body) @item.struct @item.type
(interface_declaration name: (_) @name body: (_)? @body) @item.interface @item.type
(enum_declaration name: (_) @name body: (_)? @body) @item.enum @item.type
(enum_member_declaration name: (_) @name value: (_)? @body) @item.variant
(delegate_declaration name: (_) @name) @item.delegate @item.type

(method_declaration name: (_) @name [(block) @body (arrow_expression_clause (_) @body .)]?) @item.method
(constructor_declaration name: (_) @name [(block) @body (arrow_expression_clause (_) @body .)]?) @item.constructor @item.method
(operator_declaration operator: _ @name [(block) @body (arrow_expression_clause (_) @body .)]?) @item.operator @item.method
(local_function_statement name: (_) @name [(block) @body (arrow_expression_clause (_) @body .)]?) @item.function

(property_declaration name: (_) @name [(accessor_list) @body (arrow_expression_clause (_) @body .)])
  @item.property @item.field
(indexer_declaration "this" @name [(accessor_list) @body (arrow_expression_clause (_) @body .)]) @item.property
(event_declaration name: (_) @name accessors: (_)? @body) @item.event
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name) @declarator)) @item.event
((field_declaration
  (modifier) @_modifier
  (variable_declaration (variable_declarator name: (_) @name "=" (_) @body) @declarator)) @item.const @item.field
  (#eq? @_modifier "const"))
(field_declaration (variable_declaration (variable_declarator name: (_) @name "=" (_) @body) @declarator))
  @item.field
(field_declaration (variable_declaration (variable_declarator name: (_) @name) @declarator)) @item.field

(attribute_list) @decoration
; A directive between an item's attributes and its head stays with the attributes.
((attribute_list)
  "#" @decoration
  . [(preproc_pragma) (preproc_nullable) (preproc_line) (preproc_warning)] @decoration)
(preproc_if) @condition.if
(preproc_else) @condition.else
; What the mask makes of an `#else` or `#elif` whose branch is parsed.
((preproc_invalid) @condition.else (#match? @condition.else "^\\s*el"))
(preproc_endif) @condition.end
(documentation_comment) @decoration.doc
((comment) @decoration.doc (#match? @decoration.doc "^(///($|[^/])|/[*][*][^/])"))
