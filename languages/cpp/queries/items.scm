; A `_` stands wherever fields tell a node, since each named parent slows the query's compiling.
; Words that start with a dollar sign stand for declarators, which src/lib.rs spells out.
(field_declaration_list [
  (function_definition declarator: $function body: (_)? @body) @item.method
  (template_declaration (function_definition declarator: $function body: (_)? @body) @item.method)])
(function_definition declarator: $owned body: (_)? @body) @item.method
(function_definition declarator: $function body: (_)? @body) @item.function

; Prototypes have a kind of their own, so that `function` picks the definition.
; Those in blocks are left out, since `Lock a(b);` reads as one.
(field_declaration declarator: $function @declarator) @item.declaration
[(translation_unit (declaration declarator: $function @declarator) @item.declaration)
 (declaration_list (declaration declarator: $function @declarator) @item.declaration)
 (field_declaration_list (declaration declarator: $function @declarator) @item.declaration)
 (template_declaration (declaration declarator: $function @declarator) @item.declaration)
 (preproc_ifdef (declaration declarator: $function @declarator) @item.declaration)]

(namespace_definition name: (namespace_identifier) @name body: (_) @body) @item.namespace @item.module
(namespace_definition name: (nested_namespace_specifier) @name body: (_) @body) @item.namespace @item.module
(class_specifier name: (template_type name: (_) @name) body: (_) @body) @item.class @item.type
(class_specifier name: [(type_identifier) (qualified_identifier)] @name body: (_) @body) @item.class @item.type
(alias_declaration name: (_) @name type: (_) @body) @item.type
(concept_definition name: (_) @name) @item.concept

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
(struct_specifier name: [(type_identifier) @name (qualified_identifier) @name (template_type name: (_) @name)] body: (_) @body)
  @item.struct @item.type
(union_specifier name: (_) @name body: (_) @body) @item.union @item.type
(enum_specifier name: (_) @name body: (_) @body) @item.enum @item.type
(enumerator name: (_) @name value: (_)? @body) @item.variant @item.const
(field_declaration declarator: $field @declarator
  . [(bitfield_clause) @declarator default_value: (_) @body @declarator]?) @item.field
; Where a backslash and a blank line end a macro without a value, the grammar takes the next line
; for its value. Such a macro is no item, since an edit of it would take that line.
([(preproc_def name: (_) @name value: (_)? @body) @item.macro @item.const
  (preproc_function_def name: (_) @name value: (_)? @body) @item.macro]
  (#not-match? @item.macro "(?-u)\\\\\r?\n[ \t\r]*\n[ \t\r\n]*[!-~]"))
[(translation_unit
   (declaration declarator: (_ declarator: $variable value: (_) @body) @declarator) @item.variable @item.const)
 (declaration_list
   (declaration declarator: (_ declarator: $variable value: (_) @body) @declarator) @item.variable @item.const)]
; A variable whose statement defines its type is left out, so that no edit of it takes the type.
[(translation_unit (_ type: (_ !body) declarator: $object @declarator !body) @item.variable)
 (declaration_list (_ type: (_ !body) declarator: $object @declarator !body) @item.variable)]

(comment) @decoration
(template_declaration) @wrapper.head
[(friend_declaration) (linkage_specification)] @wrapper
(field_declaration !declarator) @wrapper
