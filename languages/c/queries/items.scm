; A `_` stands wherever fields tell a node, since each named parent slows the query's compiling.
; Words that start with a dollar sign stand for declarators, which src/lib.rs spells out.
(function_definition declarator: $function body: (_) @body) @item.function

; `typedef struct A {…} A` is one item, and so is the typedef of a struct without a tag.
([(type_definition type: (struct_specifier name: (_) @name body: (_) @body) declarator: (_) @_alias) @item.struct @item.typedef @item.type
  (type_definition type: (union_specifier name: (_) @name body: (_) @body) declarator: (_) @_alias) @item.union @item.typedef @item.type
  (type_definition type: (enum_specifier name: (_) @name body: (_) @body) declarator: (_) @_alias) @item.enum @item.typedef @item.type]
  (#eq? @name @_alias))
(type_definition type: (struct_specifier !name body: (_) @body) . declarator: (type_identifier) @name)
  @item.struct @item.typedef @item.type
(type_definition type: (union_specifier !name body: (_) @body) . declarator: (type_identifier) @name)
  @item.union @item.typedef @item.type
(type_definition type: (enum_specifier !name body: (_) @body) . declarator: (type_identifier) @name)
  @item.enum @item.typedef @item.type
((type_definition type: (_ name: (_) @_tag body: (_)) declarator: (type_identifier) @name @declarator)
  @item.typedef @item.type
  (#not-eq? @name @_tag))
(type_definition type: (_ !body) declarator: $type @declarator) @item.typedef @item.type
(type_definition type: (_ body: (_)) "," . declarator: $type @declarator) @item.typedef @item.type
(struct_specifier name: (_) @name body: (_) @body) @item.struct @item.type
(union_specifier name: (_) @name body: (_) @body) @item.union @item.type
(enum_specifier name: (_) @name body: (_) @body) @item.enum @item.type
(enumerator name: (_) @name value: (_)? @body) @item.variant @item.const
(field_declaration declarator: $field @declarator . (bitfield_clause)? @declarator) @item.field
; Where a backslash and a blank line end a macro without a value, the grammar takes the next line
; for its value. Such a macro is no item, since an edit of it would take that line.
([(preproc_def name: (_) @name value: (_)? @body) @item.macro @item.const
  (preproc_function_def name: (_) @name value: (_)? @body) @item.macro]
  (#not-match? @item.macro "(?-u)\\\\\r?\n[ \t\r]*\n[ \t\r\n]*[!-~]"))
; A variable leaves the type that its statement defines.
(translation_unit (_ type: (_ name: (_) body: (_)) declarator: $object @declarator.shared !body)
  @item.variable)
(translation_unit
  (declaration declarator: (_ declarator: $variable value: (_) @body) @declarator)
    @item.variable @item.const)
(translation_unit (_ declarator: $object @declarator !body) @item.variable)

(comment) @decoration
