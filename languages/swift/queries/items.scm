(class_declaration declaration_kind: "class" name: (_) @name body: (_) @body) @item.class @item.type
(class_declaration declaration_kind: "struct" name: (_) @name body: (_) @body) @item.struct @item.type
(class_declaration declaration_kind: "enum" name: (_) @name body: (_) @body) @item.enum @item.type
(class_declaration declaration_kind: "actor" name: (_) @name body: (_) @body)
  @item.actor @item.class @item.type
(class_declaration declaration_kind: "extension" name: (_) @name body: (_) @body) @item.extension
(protocol_declaration name: (_) @name body: (_) @body) @item.protocol @item.interface @item.type
(typealias_declaration "typealias" . (_) @name "=" @head_end) @item.type
(associatedtype_declaration "associatedtype" . (_) @name) @item.type
(macro_declaration (simple_identifier) @name) @item.macro

; The grammar gives a result's type the field `name` too, so a name is told by its place.
(class_body (function_declaration "func" . name: _ @name body: (_) @body) @item.method)
(enum_class_body (function_declaration "func" . name: _ @name body: (_) @body) @item.method)
(function_declaration "func" . name: _ @name body: (_) @body) @item.function
(protocol_function_declaration "func" . name: _ @name) @item.method
(init_declaration "init" @name body: (_)? @body) @item.constructor @item.method
(deinit_declaration "deinit" @name body: (_) @body) @item.destructor @item.method
(subscript_declaration "subscript" @name (computed_property) @body) @item.subscript @item.method

; Several cases or properties can share a keyword, and no node holds the part of each.
(enum_entry name: (_) @name @declarator . raw_value: (_) @body @declarator) @item.variant
(enum_entry name: (_) @name @declarator . data_contents: (_) @declarator) @item.variant
(enum_entry name: (_) @name @declarator) @item.variant

; A property's body is its value, or else its block. Those in functions are no items.
(source_file
  (property_declaration
    name: (pattern bound_identifier: (_) @name) @declarator . (type_annotation) .
    [value: (_) computed_value: (_) (willset_didset_block)] @body @declarator) @item.variable @item.property)
(source_file
  (property_declaration
    name: (pattern bound_identifier: (_) @name) @declarator .
    [value: (_) computed_value: (_) (willset_didset_block)] @body @declarator) @item.variable @item.property)
(source_file
  (property_declaration
    name: (pattern bound_identifier: (_) @name) @declarator . (type_annotation)? @declarator)
  @item.variable @item.property)
(class_body
  (property_declaration
    name: (pattern bound_identifier: (_) @name) @declarator . (type_annotation) .
    [value: (_) computed_value: (_) (willset_didset_block)] @body @declarator) @item.property @item.field)
(class_body
  (property_declaration
    name: (pattern bound_identifier: (_) @name) @declarator .
    [value: (_) computed_value: (_) (willset_didset_block)] @body @declarator) @item.property @item.field)
(class_body
  (property_declaration
    name: (pattern bound_identifier: (_) @name) @declarator . (type_annotation)? @declarator)
  @item.property @item.field)
(enum_class_body
  (property_declaration
    name: (pattern bound_identifier: (_) @name) @declarator . (type_annotation) .
    [value: (_) computed_value: (_) (willset_didset_block)] @body @declarator) @item.property @item.field)
(enum_class_body
  (property_declaration
    name: (pattern bound_identifier: (_) @name) @declarator .
    [value: (_) computed_value: (_) (willset_didset_block)] @body @declarator) @item.property @item.field)
(enum_class_body
  (property_declaration
    name: (pattern bound_identifier: (_) @name) @declarator . (type_annotation)? @declarator)
  @item.property @item.field)
(protocol_property_declaration
  name: (pattern bound_identifier: (_) @name) (protocol_property_requirements) @body)
  @item.property @item.field

(attribute) @decoration
((comment) @decoration.doc (#match? @decoration.doc "^///($|[^/])"))
((multiline_comment) @decoration.doc (#match? @decoration.doc "^/[*][*][^/]"))
