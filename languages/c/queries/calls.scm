; Words that start with a dollar sign stand for declarators, which src/lib.rs spells out.
((translation_unit) (#set! family "c") (#set! visible.project "include")
  (#set! head.hides "+static") (#set! head.types))

(function_definition declarator: $function body: (_) @body) @function
[(compound_statement) (for_statement)] @scope

; Parameters and locals hide functions. Prototypes at the top of a file bind nothing.
(function_definition declarator: [
  (function_declarator (parameter_list (parameter_declaration declarator: $binding)))
  (_ (function_declarator (parameter_list (parameter_declaration declarator: $binding))))])
(compound_statement (declaration declarator: $binding))
(declaration declarator: (init_declarator declarator: $binding))

(call_expression function: (_) @callee) @call

; An include brings into view what its file declares.
(preproc_include path: (_) @include)
(function_declarator declarator: (identifier) @declared)

; Uses
[(argument_list (identifier) @use) (initializer_list (identifier) @use)
 (initializer_pair value: (identifier) @use) (init_declarator value: (identifier) @use)
 (assignment_expression right: (identifier) @use) (return_statement (identifier) @use)
 (pointer_expression "&" argument: (_) @use) (cast_expression value: (identifier) @use)]

; Heads and arguments
(parameter_declaration type: (_) @type declarator: (identifier) @name) @parameter
((parameter_declaration) @parameter @type (#not-eq? @parameter "void"))
(variadic_parameter) @parameter.rest
(argument_list) @arguments
