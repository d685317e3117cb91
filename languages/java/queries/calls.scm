((program)
  (#set! module.separator ".") (#set! module.search)
  (#set! word.self "this") (#set! word.super "super")
  (#set! visible.members) (#set! visible.folder) (#set! constructor.named)
  (#set! head.breaks "-static") (#set! head.hides "+private -public") (#set! head.types))

; Definitions
(constructor_declaration name: (_) @name body: (_) @body) @function
(method_declaration type: (_) @type name: (_) @name body: (_)? @body) @function
(class_declaration name: (_) @name body: (_) @body) @class.class
(record_declaration name: (_) @name body: (_) @body) @class.record
(interface_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(object_creation_expression (class_body) @record)
(enum_constant body: (_) @record)
(superclass (_) @base)
(super_interfaces (type_list (_) @base))
(extends_interfaces (type_list (_) @base))
[(block) (compact_constructor_declaration) (lambda_expression)
 (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)
 (switch_rule) (switch_block_statement_group)] @scope

; An import names a file, and the type of the same name within it.
(import_declaration (scoped_identifier name: (_) @name @bind.hoisted) @object @import .)

; Variables
(type_parameter (type_identifier) @bind.generic)
(field_declaration type: (_) @type declarator: (_ name: (_) @bind.field))
(constant_declaration type: (_) @type declarator: (_ name: (_) @bind.field))
(local_variable_declaration
  type: (_) @_type declarator: (_ name: (_) @bind value: (_) @value) (#eq? @_type "var"))
(local_variable_declaration type: (_) @type declarator: (_ name: (_) @bind))
(formal_parameter type: (_) @type name: (_) @bind)
(enhanced_for_statement type: (_) @type name: (_) @bind)
(resource type: (_) @type name: (_) @bind)
(instanceof_expression right: (_) @type name: (_) @bind)
(type_pattern (_) @type . (identifier) @bind)
(record_pattern_component (_) @type . (identifier) @bind)
(spread_parameter (variable_declarator name: (_) @bind))
(catch_formal_parameter name: (_) @bind)
(lambda_expression parameters: (identifier) @bind)
(inferred_parameters (identifier) @bind)

; Expressions. No node holds just `object.name`, so the name stands for the member.
(method_invocation object: (_) @object name: (_) @name @member)
(method_invocation name: (_) @callee) @call
(object_creation_expression type: [(generic_type . (_) @callee) (type_identifier) @callee
  (scoped_type_identifier) @callee]) @call
(field_access object: (_) @object field: (_) @name) @member
(scoped_type_identifier . (_) @object (type_identifier) @name .) @member
(cast_expression type: (_) @type) @instance
(parenthesized_expression (_) @value) @same
(generic_type . (_) @value) @same
(null_literal) @nothing
[(string_literal) (array_type)] @builtin
(explicit_constructor_invocation constructor: (super) @callee) @call

; Uses
(method_reference . (_) @object (identifier) @name .) @member @use
(type_identifier) @mention

; Heads and arguments
(formal_parameter type: (_) @type name: (_) @name) @parameter
(spread_parameter) @parameter.rest
(argument_list) @arguments
