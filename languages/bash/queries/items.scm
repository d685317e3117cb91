(function_definition name: (_) @name body: (_) @body) @item.function

(program
  (variable_assignment name: (variable_name) @name value: (_)? @body) @item.variable @item.const)
(program (declaration_command
  (variable_assignment name: (variable_name) @name value: (_)? @body) @item.variable @item.const))
(program (variable_assignments
  (variable_assignment name: (variable_name) @name value: (_)? @body) @item.variable @item.const))

; A variable takes its `export` with it, unless that has other names too.
(declaration_command . (variable_assignment) .) @wrapper
(declaration_command . (word)+ . (variable_assignment) .) @wrapper
; A function takes the heredoc that it reads.
(redirected_statement body: (function_definition)) @wrapper

(comment) @decoration
