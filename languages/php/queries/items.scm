(namespace_definition name: (_) @name body: (_) @body) @item.namespace @item.module
(class_declaration name: (_) @name body: (_) @body) @item.class @item.type
(interface_declaration name: (_) @name body: (_) @body) @item.interface @item.type
(trait_declaration name: (_) @name body: (_) @body) @item.trait @item.type
(enum_declaration name: (_) @name body: (_) @body) @item.enum @item.type
(enum_case name: (_) @name value: (_)? @body) @item.variant
(function_definition name: (_) @name body: (_) @body) @item.function
(method_declaration name: (_) @name body: (_)? @body) @item.method
(const_declaration (const_element . (name) @name (_) @body .) @declarator) @item.const
(property_declaration (property_element name: (variable_name (name) @name) default_value: (_)? @body) @declarator)
  @item.property @item.field

(attribute_list) @decoration
((comment) @decoration (#match? @decoration "^/[*][*][^/]"))
