; Words that start with a dollar sign stand for declarators, which src/lib.rs spells out.
((translation_unit)
  (#set! family "c") (#set! word.self "this") (#set! visible.members) (#set! visible.project "include")
  (#set! constructor.named) (#set! head.types))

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
(new_expression type: (_) @callee) @call
(declaration type: (_) @callee declarator: (init_declarator value: (argument_list))) @call
(field_expression argument: (_) @object field: (field_identifier) @name) @member
(qualified_identifier scope: (_) @object name: [(identifier) (type_identifier)] @name) @member
(template_function name: (_) @value) @same
(template_type name: (_) @value) @same
(parenthesized_expression (_) @value) @same
(placeholder_type_specifier) @unknown
[(primitive_type) (string_literal) (number_literal)] @builtin

; An include brings into view what its file declares.
(preproc_include path: (_) @include)
(function_declarator declarator: (identifier) @declared)

; Uses
[(argument_list (identifier) @use) (initializer_list (identifier) @use)
 (initializer_pair value: (identifier) @use) (init_declarator value: (identifier) @use)
 (assignment_expression right: (identifier) @use) (return_statement (identifier) @use)
 (pointer_expression "&" argument: (_) @use) (cast_expression value: (identifier) @use)]

; Heads. A default value may stand in a header alone, so arguments are not counted.
(parameter_declaration type: (_) @type declarator: (identifier) @name) @parameter
((parameter_declaration) @parameter @type (#not-eq? @parameter "void"))
(optional_parameter_declaration type: (_) @type) @parameter.optional
(variadic_parameter_declaration) @parameter.rest
