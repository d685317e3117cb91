(class_declaration name: (_) @name body: (_) @body) @item.class @item.type
(interface_declaration name: (_) @name body: (_) @body) @item.interface @item.type
(enum_declaration name: (_) @name body: (_) @body) @item.enum @item.type
(record_declaration name: (_) @name body: (_) @body) @item.record @item.class @item.type
(annotation_type_declaration name: (_) @name body: (_) @body) @item.annotation @item.type
(module_declaration name: (_) @name body: (_) @body) @item.module

(method_declaration name: (_) @name body: (_)? @body) @item.method
(annotation_type_element_declaration name: (_) @name value: (_)? @body) @item.method
(constructor_declaration name: (_) @name body: (_) @body) @item.constructor @item.method
(compact_constructor_declaration name: (_) @name body: (_) @body) @item.constructor @item.method
(enum_constant name: (_) @name body: (_)? @body) @item.variant
(field_declaration
  (modifiers ["static" "final"] ["static" "final"])
  declarator: (_ name: (_) @name value: (_)? @body) @declarator) @item.field @item.const
(field_declaration declarator: (_ name: (_) @name value: (_)? @body) @declarator) @item.field
(constant_declaration declarator: (_ name: (_) @name value: (_)? @body) @declarator) @item.field @item.const

[(annotation) (marker_annotation)] @decoration
((block_comment) @decoration.doc (#match? @decoration.doc "^/[*][*][^/]"))
((line_comment) @decoration.doc (#match? @decoration.doc "^///"))
