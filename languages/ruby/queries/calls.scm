((program)
  (#set! word.self "self") (#set! bindings.merge) (#set! visible.members)
  (#set! visible.project "include file-name") (#set! word.constructor "initialize"))

((call !receiver method: (_) @_load arguments: (argument_list . (string . (string_content) @include .)))
  (#any-of? @_load "require" "require_relative" "load"))

; Definitions
(method name: (_) @name body: (_)? @body) @function
(singleton_method name: (_) @name body: (_)? @body) @function
(class name: [(constant) @name (scope_resolution name: (_) @name)] body: (_)? @body) @class.class
(module name: [(constant) @name (scope_resolution name: (_) @name)]) @class
(superclass (_) @base)
(body_statement
  (call !receiver method: (_) @_mixin arguments: (argument_list (_) @base))
  (#any-of? @_mixin "include" "extend" "prepend"))
[(block) (do_block) (lambda)] @scope

; Variables
(method_parameters (identifier) @bind)
(block_parameters (identifier) @bind)
(lambda_parameters (identifier) @bind)
(destructured_parameter (identifier) @bind)
(optional_parameter name: (_) @bind)
(keyword_parameter name: (_) @bind)
(left_assignment_list (identifier) @bind)
(assignment left: (identifier) @bind right: (_) @value)
(assignment left: (instance_variable) @bind.field right: (_) @value)

; Expressions
((call receiver: [(constant) (scope_resolution)] @callee method: (_) @_new) @call (#eq? @_new "new"))
((call receiver: (_) @object method: (identifier) @name @member @callee) @call
  (#not-eq? @name "new"))
(call !receiver method: (identifier) @callee) @call
(scope_resolution scope: (_) @object name: (_) @name) @member
(nil) @nothing
[(string) (array) (hash) (integer) (float) (simple_symbol) (regex)] @builtin

; Heads and arguments
(method_parameters [(identifier) (destructured_parameter)] @parameter)
(method_parameters (optional_parameter name: (_) @name) @parameter.optional)
(method_parameters [(splat_parameter) (forward_parameter)] @parameter.rest)
(method_parameters (keyword_parameter name: (_) @name value: (_)) @parameter.keyword.optional)
(method_parameters (keyword_parameter name: (_) @name) @parameter.keyword)
(method_parameters (hash_splat_parameter) @parameter.keyword.rest)
(argument_list) @arguments
(argument_list (pair key: (hash_key_symbol) @name) @argument.keyword)
[(splat_argument) (hash_splat_argument) (forward_argument) (block_argument)] @argument.spread
