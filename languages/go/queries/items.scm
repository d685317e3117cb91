(function_declaration name: (_) @name body: (_)? @body) @item.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @owner
    (generic_type type: (_) @owner)
    (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])]))
  name: (_) @name
  body: (_)? @body) @item.method
(method_declaration name: (_) @name body: (_)? @body) @item.method
(method_elem name: (_) @name) @item.method

(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body))
  @item.struct @item.type
(type_spec name: (_) @name type: (interface_type "interface" @head_end)) @item.interface @item.type
(type_spec name: (_) @name type: (_) @body) @item.type
(type_alias name: (_) @name type: (_) @body) @item.type
(field_declaration name: (_) @name @declarator type: (_) @body) @item.field
; An embedded field is named by its bare type.
(field_declaration !name
  type: [(type_identifier) @name (qualified_type name: (_) @name)]) @item.field

(source_file (const_declaration (const_spec name: (identifier) @name @declarator value: (_)? @body) @item.const))
(source_file (var_declaration [
  (var_spec name: (identifier) @name @declarator value: (_)? @body) @item.variable
  (var_spec_list (var_spec name: (identifier) @name @declarator value: (_)? @body) @item.variable)]))

; An item takes its keyword with it, unless it stands in a bracketed group.
([(type_declaration) (const_declaration) (var_declaration)] @wrapper.head
  (#not-match? @wrapper.head "^[a-z]+\\s*[(]"))
(comment) @decoration
