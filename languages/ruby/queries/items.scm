(class name: (constant) @name body: (_)? @body) @item.class @item.type
(class name: (scope_resolution scope: (_)? @owner name: (_) @name) body: (_)? @body)
  @item.class @item.type
(module name: (constant) @name body: (_)? @body) @item.module
(module name: (scope_resolution scope: (_)? @owner name: (_) @name) body: (_)? @body) @item.module

(program (method name: (_) @name body: (_)? @body) @item.function @item.method)
(method name: (_) @name body: (_)? @body) @item.method
(singleton_method object: (constant) @owner name: (_) @name body: (_)? @body) @item.method
(singleton_method object: (self) name: (_) @name body: (_)? @body) @item.method

; In `A = B = 1` and `A, B = 1, 2`, each constant is only its name.
(assignment left: (constant) @name @declarator.shared right: (assignment)) @item.const
(assignment right: (assignment left: (constant) @name @declarator.shared)) @item.const
(left_assignment_list (constant) @name @declarator.shared) @item.const
(assignment left: (constant) @name right: (_) @body) @item.const

; `private def name` is one item.
(call !receiver arguments: (argument_list . [(method) (singleton_method)] .) @wrapper) @wrapper

(comment) @decoration
; A Sorbet signature describes the method below it.
((call method: (identifier) @_method block: (_)) @decoration (#eq? @_method "sig"))
