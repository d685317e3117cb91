(function_definition name: (_) @name body: (_) @body) @item.function

(program
  (variable_assignment name: (variable_name) @name value: (_)? @body) @item.variable @item.const)
(program (declaration_command
  (variable_assignment name: (variable_name) @name value: (_)? @body) @item.variable @item.const))
(program (variable_assignments
  (variable_assignment name: (variable_name) @name value: (_)? @body) @item.variable @item.const))
(declaration_command) @wrapper

((comment) @decoration (#not-match? @decoration "^#!"))
