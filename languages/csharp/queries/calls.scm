((compilation_unit)
  (#set! word.self "this") (#set! word.super "base")
  (#set! visible.members) (#set! visible.project "namespace") (#set! namespace.separator ".")
  (#set! constructor.named) (#set! head.breaks "+static -static")
  (#set! head.hides "+private -public") (#set! head.types))

; Namespaces
(namespace_declaration name: (_) @namespace)
(file_scoped_namespace_declaration name: (_) @namespace)
(using_directive !name [(identifier) (qualified_name)] @using)
(using_directive "global" !name [(identifier) (qualified_name)] @using.global)
(using_directive name: (_) @bind.hoisted)

; Definitions
(method_declaration returns: (_) @type name: (_) @name body: (_)? @body) @function
(local_function_statement type: (_) @type name: (_) @name body: (_)? @body) @function
(constructor_declaration name: (_) @name body: (_)? @body) @function
(class_declaration name: (_) @name (declaration_list)? @body) @class.class
(record_declaration name: (_) @name (declaration_list)? @body) @class.class
(struct_declaration name: (_) @name (declaration_list)? @body) @class.class
(interface_declaration name: (_) @name) @class
(class_declaration (base_list (_) @base))
(record_declaration (base_list (_) @base))
(interface_declaration (base_list (_) @base))
[(block) (lambda_expression) (anonymous_method_expression) (foreach_statement)] @scope

; Variables
(type_parameter name: (_) @bind.generic)
(parameter type: (_)? @type name: (_) @bind)
(implicit_parameter) @bind
(property_declaration type: (_) @type name: (_) @bind.field)
(field_declaration
  (variable_declaration type: (_) @type (variable_declarator name: (_) @bind.field)))
(variable_declaration type: (implicit_type) (variable_declarator name: (_) @bind "=" (_) @value))
(variable_declaration type: (_) @type (variable_declarator name: (_) @bind))
(foreach_statement type: (_) @type left: (identifier) @bind)
(declaration_expression type: (_) @type name: (_) @bind)
(declaration_pattern type: (_) @type name: (_) @bind)
(catch_declaration type: (_) @type name: (_) @bind)

; Expressions
(invocation_expression function: (_) @callee) @call
(object_creation_expression type: (_) @callee) @call
(member_access_expression expression: _ @object name: (identifier) @name) @member
(member_access_expression expression: _ @object name: (generic_name (identifier) @name)) @member
(parenthesized_expression (_) @value) @same
(cast_expression type: (_) @type) @instance
(null_literal) @nothing

; Types
(generic_name (identifier) @value) @same
(nullable_type type: (_) @value) @same
(primary_constructor_base_type type: (_) @value) @same
(implicit_type) @unknown
[(predefined_type) (array_type) (string_literal) (integer_literal)] @builtin

; Uses
(constructor_initializer "base" @callee) @call
(argument [(identifier) (member_access_expression)] @use .)
(assignment_expression right: [(identifier) (member_access_expression)] @use)

; Heads and arguments. `out` and `this` are part of a type.
(parameter (modifier) name: (_) @name) @parameter @type
(parameter type: (_)? @type name: (_) @name "=") @parameter.optional
(parameter type: (_)? @type name: (_) @name) @parameter
(parameter_list name: (_) @parameter.rest)
(argument_list) @arguments
(argument name: (_) @name) @argument.keyword
