((source_file) (#set! visible.folder) (#set! head.types))

; Imports
(package_clause (package_identifier) @namespace)
(import_spec !name path: (_) @import @package)
(import_spec name: (package_identifier) @bind.hoisted path: (_) @value @import)
(import_spec name: (dot) path: (_) @glob @import)

; Definitions
(function_declaration name: (_) @name result: (_)? @type body: (_)? @body) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @owner
    (generic_type type: (_) @owner)
    (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])]))
  name: (_) @name
  result: (_)? @type
  body: (_)? @body) @function
(method_elem name: (_) @name result: (_)? @type) @function
(type_spec name: (_) @name) @class
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base))))
(type_spec type: (interface_type (type_elem . (_) @base .)))
[(block) (func_literal) (function_type) (if_statement) (for_statement) (expression_switch_statement)
 (type_switch_statement) (expression_case) (type_case) (communication_case) (default_case)] @scope
(type_spec type: (struct_type (field_declaration_list
  (field_declaration name: (_) @bind.field type: (_) @type))))

; Variables
(type_alias name: (_) @bind.hoisted type: (_) @value)
(type_parameter_declaration name: (identifier) @bind.generic)
(parameter_declaration name: (identifier) @bind type: (_) @type)
(variadic_parameter_declaration name: (_) @bind)
(source_file (var_declaration (var_spec name: (identifier) @bind.hoisted type: (_) @type)))
(var_spec name: (identifier) @bind type: (_) @type)
(var_spec . name: (identifier) @bind value: (expression_list . (_) @value))
(var_spec name: (identifier) @bind)
(short_var_declaration
  left: (expression_list . (identifier) @bind)
  right: (expression_list . (_) @value))
(short_var_declaration left: (expression_list (identifier) @bind))
(range_clause left: (expression_list (identifier) @bind))
(receive_statement left: (expression_list (identifier) @bind))
(type_switch_statement alias: (expression_list (identifier) @bind))

; Expressions. A pointer stands for what it points to, and several results for the first.
(call_expression function: (_) @callee) @call
(selector_expression operand: (_) @object field: (_) @name) @member
(qualified_type package: (_) @object name: (_) @name) @member
(composite_literal type: (_) @type) @instance
(type_assertion_expression type: (_) @type) @instance
(unary_expression operator: ["&" "*"] operand: (_) @value) @same
(parenthesized_expression (_) @value) @same
(pointer_type (_) @value) @same
(generic_type type: (_) @value) @same
(_ result: (parameter_list . (parameter_declaration type: (_) @value)) @same)
(nil) @nothing
[(slice_type) (array_type) (map_type) (channel_type)] @builtin

; Uses
[(identifier) (selector_expression)] @use
(keyed_element . (literal_element (identifier) @label))
(const_spec name: (identifier) @bind)

; Heads and arguments
(_ parameters: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @parameter))
(_ parameters: (parameter_list (parameter_declaration !name type: (_) @type) @parameter))
(variadic_parameter_declaration type: (_) @type) @parameter.rest
(argument_list) @arguments
(variadic_argument) @argument.spread
