((source_file)
  (#set! module.separator ".") (#set! module.search)
  (#set! word.self "this") (#set! word.super "super")
  (#set! visible.members) (#set! visible.folder)
  (#set! head.breaks "+suspend") (#set! head.hides "+private") (#set! head.types))

; Definitions. A call of a class's name reaches the class.
(source_file
  (function_declaration
    (user_type) @owner name: (_) @name (function_value_parameters) (type)? @type
    (function_body)? @body) @function)
(function_declaration name: (_) @name (function_value_parameters) (type)? @type (function_body)? @body)
  @function
(class_declaration "interface" name: (_) @name) @class
(class_declaration name: (_) @name [(class_body) (enum_class_body)]? @body) @class.class
(object_declaration name: (_) @name (class_body)? @body) @class
(object_literal (class_body) @record)
(enum_entry (class_body) @record)
(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base)])
[(block) (lambda_literal) (anonymous_function) (secondary_constructor) (for_statement)
 (catch_block) (when_expression) (setter)] @scope

; An import names a file, and the type of the same name within it.
(import (qualified_identifier (identifier) @name @bind.hoisted .) @object @import .)

; Variables
(type_parameter (identifier) @bind.generic)
(class_parameter (identifier) @bind.field . (type) @type)
(class_body (property_declaration (variable_declaration (identifier) @bind.field (type) @type)))
(class_body
  (property_declaration (variable_declaration (identifier) @bind.field) (expression)? @value))
(variable_declaration (identifier) @bind (type) @type)
(property_declaration (variable_declaration (identifier) @bind) (expression) @value)
(variable_declaration (identifier) @bind)
(function_value_parameters (parameter (identifier) @bind (type) @type))
(catch_block (identifier) @bind (type) @type)

; Expressions. The grammar reads `!f()` as a call of `!f`.
(call_expression . (_) @callee) @call
(navigation_expression . (_) @object (identifier) @name .) @member
(unary_expression argument: (_) @value) @same
(as_expression right: (_) @type) @instance
(parenthesized_expression (_) @value) @same
(nullable_type (_) @value .) @same
(user_type . (identifier) @value . (type_arguments)? .) @same
[(string_literal) (multiline_string_literal)] @builtin

; Uses
(callable_reference . (identifier) @use .)

; Heads. A lambda may stand after the arguments, so they are not counted.
(function_value_parameters (parameter (identifier) @name (type) @type) @parameter.optional . "=")
(function_value_parameters (parameter (identifier) @name (type) @type) @parameter)
(class_parameter (identifier) @name (type) @type "=") @parameter.optional
(class_parameter (identifier) @name (type) @type) @parameter
