; Words that start with a dollar sign stand for declarators, which src/lib.rs spells out.
((translation_unit) (#set! family "c") (#set! visible.project))

(function_definition declarator: $function body: (_) @body) @function
[(compound_statement) (for_statement)] @scope

; Parameters and locals hide functions. Prototypes at the top of a file bind nothing.
(function_definition declarator: [
  (function_declarator (parameter_list (parameter_declaration declarator: $binding)))
  (_ (function_declarator (parameter_list (parameter_declaration declarator: $binding))))])
(compound_statement (declaration declarator: $binding))
(declaration declarator: (init_declarator declarator: $binding))

(call_expression function: (_) @callee) @call
