((program)
  (#set! word.self "this") (#set! word.type "self static") (#set! word.super "parent")
  (#set! bindings.merge) (#set! visible.project))

; Definitions
(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @function
(method_declaration name: (_) @name return_type: (_)? @type body: (_)? @body) @function
(class_declaration name: (_) @name body: (_) @body) @class.class
(interface_declaration name: (_) @name body: (_) @body) @class
(trait_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(anonymous_class) @record
(use_declaration (name) @base)
(base_clause (_) @base)
[(anonymous_function) (arrow_function)] @scope

; An alias hides any other class of its name.
(namespace_use_clause alias: (_) @bind.hoisted)

; Variables
(simple_parameter type: (_)? @type name: (variable_name (name) @bind))
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @bind))
(assignment_expression left: (variable_name (name) @bind) right: (_) @value)
(foreach_statement "as" (variable_name (name) @bind))
(pair (variable_name (name) @bind))
(list_literal (variable_name (name) @bind))

; Expressions
(function_call_expression function: (name) @callee) @call
(object_creation_expression (name) @callee) @call
(member_call_expression object: (_) @object name: (name) @name @member @callee) @call
(nullsafe_member_call_expression object: (_) @object name: (name) @name @member @callee) @call
(scoped_call_expression scope: (_) @object name: (name) @name @member @callee) @call
(variable_name (name) @value) @same
(relative_scope _ @value) @same
(parenthesized_expression (_) @value) @same
(null) @nothing

; Types
(named_type (name) @value) @same
(optional_type (_) @value) @same
(primitive_type) @unknown
