; These come before the common patterns, and so outrank them.
(function_declaration name: (_) @name return_type: (_) @type body: (_) @body) @function
(method_definition name: (_) @name return_type: (_) @type body: (_) @body) @function
(variable_declarator
  name: (identifier) @name
  value: (arrow_function return_type: (_) @type body: (_) @body)) @function
(public_field_definition name: (_) @name value: (arrow_function body: (_) @body)) @function
(abstract_method_signature name: (_) @name return_type: (_)? @type) @function
(interface_body (method_signature name: (_) @name return_type: (_)? @type) @function)
(object_type (method_signature name: (_) @name return_type: (_)? @type) @function)
(ambient_declaration (function_signature name: (_) @name return_type: (_)? @type) @function)
(abstract_class_declaration name: (_) @name body: (_) @body) @class.class
(interface_declaration name: (_) @name) @class
(object_type) @class
(internal_module name: (_) @name body: (_) @body) @module
(extends_clause value: (_) @base)
(extends_type_clause type: (_) @base)
[(function_signature) (method_signature) (function_type) (constructor_type) (call_signature)
  (construct_signature)] @scope

(import_require_clause (identifier) @bind.hoisted source: (_) @value @import)
(variable_declarator name: (identifier) @bind type: (_) @type)
(required_parameter pattern: (identifier) @bind type: (_)? @type)
(optional_parameter pattern: (identifier) @bind type: (_)? @type)
(required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @bind.field type: (_) @type)
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @bind.field type: (_) @type)
(public_field_definition name: (_) @bind type: (_)? @type value: (_)? @value)
(property_signature name: (_) @bind type: (_) @type)
(type_alias_declaration name: (_) @bind.hoisted value: (_) @value)
(type_parameter name: (_) @bind.generic constraint: (constraint (_) @value)?)

(non_null_expression (_) @value) @same
(as_expression (_) (_) @type .) @instance
(satisfies_expression . (_) @value) @same
(type_annotation (_) @value) @same
(parenthesized_type (_) @value) @same
(nested_type_identifier module: (_) @object name: (_) @name) @member
((generic_type name: (_) @_wrapper type_arguments: (type_arguments . (_) @value)) @same
  (#any-of? @_wrapper "Promise" "Readonly" "Partial" "Required" "NonNullable" "Pick" "Omit"))
(generic_type name: (_) @value) @same
(union_type . (_) @value (_) @or .) @same
(literal_type (_) @value) @same
((predefined_type) @unknown (#any-of? @unknown "any" "unknown" "object"))
[(predefined_type) (array_type) (tuple_type)] @builtin

(type_identifier) @mention
(required_parameter pattern: (rest_pattern) type: (_)? @type) @parameter.rest
(required_parameter pattern: (_) @name type: (_)? @type value: (_)) @parameter.optional
(required_parameter pattern: (_) @name type: (_)? @type) @parameter
(optional_parameter pattern: (_) @name type: (_)? @type) @parameter.optional
