(class_body (_ name: (_) @name value: (_ body: (_) @body)) @item.method @item.field)
(class_body (_ name: (_) @name !index_type value: (_)? @body) @item.field @item.property)

(abstract_class_declaration name: (_) @name body: (_) @body) @item.class @item.type
(interface_declaration name: (_) @name body: (_) @body) @item.interface @item.type
(enum_declaration name: (_) @name body: (_) @body) @item.enum @item.type
(type_alias_declaration name: (_) @name value: (_) @body) @item.type
(internal_module name: (_) @name body: (_)? @body) @item.module @item.namespace
(module name: (_) @name body: (_)? @body) @item.module @item.namespace

(function_signature name: (_) @name) @item.function
(interface_body (_ name: (_) @name parameters: (_)) @item.method)
(interface_body (property_signature name: (_) @name) @item.property @item.field)
(type_alias_declaration value: (object_type (_ name: (_) @name parameters: (_)) @item.method))
(type_alias_declaration
  value: (object_type (property_signature name: (_) @name) @item.property @item.field))
(enum_body name: (_) @name @item.variant)
(enum_assignment name: (_) @name value: (_) @body) @item.variant

(ambient_declaration [
  (lexical_declaration (variable_declarator name: (identifier) @name) @declarator) @item.const
  (variable_declaration (variable_declarator name: (identifier) @name) @declarator) @item.variable])
(ambient_declaration) @wrapper
