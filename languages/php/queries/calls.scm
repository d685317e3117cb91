((program)
  (#set! word.self "this") (#set! word.type "self static") (#set! word.super "parent")
  (#set! bindings.merge) (#set! visible.project "namespace") (#set! word.constructor "__construct")
  (#set! head.breaks "-static") (#set! head.hides "+private +protected") (#set! head.types))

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

; Namespaces. An import that is not followed still hides any other class of its name.
(namespace_definition name: (_) @namespace)
(qualified_name (namespace_name) @object @import.namespace (name) @name) @member
(namespace_use_declaration [
  (namespace_use_clause (qualified_name (name) @bind.hoisted) @value @mention !alias)
  (namespace_use_clause (qualified_name) @value @mention alias: (_) @bind.hoisted)])
(namespace_use_declaration
  (namespace_name) @object @import.namespace
  body: (namespace_use_group [
    (namespace_use_clause . (name) @name @bind.hoisted !alias)
    (namespace_use_clause . (name) @name alias: (_) @bind.hoisted)]))
(namespace_use_clause alias: (_) @bind.hoisted)
(namespace_use_clause (qualified_name (name) @bind.hoisted) !alias)

; Variables
(simple_parameter type: (_)? @type name: (variable_name (name) @bind))
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @bind))
(assignment_expression left: (variable_name (name) @bind) right: (_) @value)
(foreach_statement "as" (variable_name (name) @bind))
(pair (variable_name (name) @bind))
(list_literal (variable_name (name) @bind))

; Expressions
(function_call_expression function: [(name) (qualified_name)] @callee) @call
(object_creation_expression [(name) (qualified_name)] @callee) @call
(member_call_expression object: (_) @object name: (name) @name @member @callee) @call
(nullsafe_member_call_expression object: (_) @object name: (name) @name @member @callee) @call
(scoped_call_expression scope: (_) @object name: (name) @name @member @callee) @call
(variable_name (name) @value) @same
(relative_scope _ @value) @same
(parenthesized_expression (_) @value) @same
(null) @nothing

; Types
(named_type (_) @value @mention) @same
(optional_type (_) @value) @same
(primitive_type) @unknown

; Heads and arguments
(simple_parameter type: (_)? @type name: (variable_name (name) @name) default_value: (_))
  @parameter.optional
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @name) default_value: (_))
  @parameter.optional
(simple_parameter type: (_)? @type name: (variable_name (name) @name)) @parameter
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @name)) @parameter
(variadic_parameter) @parameter.rest
(arguments) @arguments
(argument name: (_) @name) @argument.keyword
[(argument (variadic_unpacking)) (variadic_placeholder)] @argument.spread
