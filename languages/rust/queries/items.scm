(impl_item
  body: (declaration_list (function_item name: (_) @name body: (_) @body) @item.method))
(trait_item
  body: (declaration_list
    [(function_item name: (_) @name body: (_) @body)
     (function_signature_item name: (_) @name)] @item.method))
(function_item name: (_) @name body: (_) @body) @item.function
(function_signature_item name: (_) @name) @item.function

(struct_item name: (_) @name body: (_)? @body) @item.struct @item.type
(union_item name: (_) @name body: (_) @body) @item.union @item.type
(enum_item name: (_) @name body: (_) @body) @item.enum @item.type
(trait_item name: (_) @name body: (_) @body) @item.trait @item.type
(type_item name: (_) @name type: (_) @body) @item.type
(associated_type name: (_) @name) @item.type
(enum_variant name: (_) @name body: (_)? @body) @item.variant
(field_declaration name: (_) @name type: (_) @body) @item.field
(const_item name: (_) @name value: (_)? @body) @item.const
(static_item name: (_) @name value: (_)? @body) @item.static @item.const
(mod_item name: (_) @name body: (_)? @body) @item.module
(macro_definition name: (_) @name @head_end) @item.macro

; An impl is named by its bare type. References, pointers and generics all hold it in `type`, and
; `&'a mut path::Type<T>` has it two deep.
(impl_item
  type: [
    (type_identifier) @name
    (primitive_type) @name
    (tuple_type) @name
    (unit_type) @name
    (array_type) @name
    (function_type) @name
    (macro_invocation) @name
    (scoped_type_identifier name: (_) @name)
    (dynamic_type trait: (type_identifier) @name)
    (dynamic_type trait: (scoped_type_identifier name: (_) @name))
    (dynamic_type trait: (generic_type type: (_) @name))
    (bounded_type . (dynamic_type trait: (_) @name))
    (_ type: (type_identifier) @name)
    (_ type: (primitive_type) @name)
    (_ type: (array_type) @name)
    (_ type: (dynamic_type trait: (_) @name))
    (_ type: (scoped_type_identifier name: (_) @name))
    (_ type: (_ type: (type_identifier) @name))
    (_ type: (_ type: (scoped_type_identifier name: (_) @name)))]
  body: (_) @body) @item.impl

(attribute_item) @decoration
(line_comment outer: (_)) @decoration.doc
(block_comment outer: (_)) @decoration.doc
