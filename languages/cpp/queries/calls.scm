; Words that start with a dollar sign stand for declarators, which src/lib.rs spells out.
((translation_unit)
  (#set! family "c") (#set! word.self "this") (#set! visible.members) (#set! visible.project))

; Definitions
(function_definition declarator: [$function $owned] body: (_) @body) @function
(class_specifier name: (type_identifier) @name body: (_) @body) @class.class
(struct_specifier name: (type_identifier) @name body: (_) @body) @class.struct
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
(namespace_definition name: (_) @name body: (_) @body) @module
[(compound_statement) (for_statement) (for_range_loop) (lambda_expression)] @scope

; Variables
(function_definition declarator: [
  (function_declarator (parameter_list (_ type: (_) @type declarator: $binding)))
  (_ (function_declarator (parameter_list (_ type: (_) @type declarator: $binding))))])
(lambda_expression (_ (parameter_list (_ type: (_) @type declarator: $binding))))
(compound_statement (declaration type: (_) @type declarator: $binding))
(declaration type: (_) @type declarator: (init_declarator declarator: $binding))
(for_range_loop type: (_) @type declarator: $binding)
(field_declaration type: (_) @type declarator: $member)

; Expressions
(call_expression function: (_) @callee) @call
(field_expression argument: (_) @object field: (field_identifier) @name) @member
(qualified_identifier scope: (_) @object name: [(identifier) (type_identifier)] @name) @member
(template_function name: (_) @value) @same
(template_type name: (_) @value) @same
(parenthesized_expression (_) @value) @same
(placeholder_type_specifier) @unknown
[(primitive_type) (string_literal) (number_literal)] @builtin
