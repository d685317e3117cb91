((source_file)
  (#set! word.self "self") (#set! word.type "Self") (#set! word.super "super")
  (#set! visible.members) (#set! visible.folder) (#set! visible.project "file-name")
  (#set! word.constructor "init") (#set! head.breaks "+static -static")
  (#set! head.hides "+private") (#set! head.types))

; Definitions
(init_declaration name: _ @name body: (_) @body) @function
(function_declaration "func" . name: (simple_identifier) @name "->" . (_) @type body: (_) @body)
  @function
(function_declaration "func" . name: (simple_identifier) @name body: (_) @body) @function
(protocol_function_declaration "func" . name: (simple_identifier) @name "->" . (_) @type) @function
(protocol_function_declaration "func" . name: (simple_identifier) @name) @function
(class_declaration declaration_kind: "extension" name: (_) @owner) @extension
(class_declaration declaration_kind: "struct" name: (_) @name body: (_) @body) @class.struct
(class_declaration declaration_kind: "enum" name: (_) @name body: (_) @body) @class
(class_declaration name: (_) @name body: (_) @body) @class.class
(protocol_declaration name: (_) @name body: (_) @body) @class
(inheritance_specifier inherits_from: (_) @base)
[(statements) (lambda_literal) (init_declaration) (subscript_declaration) (for_statement)
 (if_statement) (while_statement) (switch_entry) (catch_block) (function_declaration)] @scope

; Variables
(type_parameter . (type_identifier) @bind.generic)
(class_body
  (property_declaration
    name: (pattern bound_identifier: (_) @bind.field) . (type_annotation (_) @type)))
(class_body
  (property_declaration name: (pattern bound_identifier: (_) @bind.field) . value: (_) @value))
(property_declaration name: (pattern bound_identifier: (_) @bind) . (type_annotation (_) @type))
(property_declaration name: (pattern bound_identifier: (_) @bind) . value: (_) @value)
(_ bound_identifier: (_) @bind)
(parameter name: (simple_identifier) @bind (_) @type .)
(lambda_parameter name: (simple_identifier) @bind)

; Expressions. The grammar reads `a + f()` as a call of `a + f`, and `!f()` as one of `!f`.
(call_expression . (_ rhs: (_) @callee)) @call
(call_expression . (prefix_expression (bang) target: (_) @callee)) @call
(call_expression . (_) @callee) @call
(constructor_expression constructed_type: (_) @callee) @call
(navigation_expression target: (_) @object suffix: (_ suffix: (_) @name)) @member
(try_expression expr: (_) @value) @same
(await_expression expr: (_) @value) @same
(postfix_expression target: (_) @value (bang)) @same
(optional_type wrapped: (_) @value) @same
(user_type . (type_identifier) @value . (type_arguments)? .) @same
(nil_literal) @nothing
[(line_string_literal) (array_literal) (array_type) (dictionary_literal) (dictionary_type)] @builtin

; Uses
(value_argument value: [(simple_identifier) (navigation_expression)] @use)

; Heads. A label is part of a call, and a closure may stand after the arguments, so they are not counted.
(function_declaration (parameter) @parameter.optional @type . "=")
(init_declaration (parameter) @parameter.optional @type . "=")
(parameter) @parameter @type
