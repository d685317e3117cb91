(class name: [(constant) @name (_ scope: (_)? @owner name: (_) @name)] body: (_)? @body)
  @item.class @item.type
(module name: [(constant) @name (_ scope: (_)? @owner name: (_) @name)] body: (_)? @body)
  @item.module

(program (method name: (_) @name body: (_)? @body) @item.function @item.method)
(method name: (_) @name body: (_)? @body) @item.method
(singleton_method object: [(constant) @owner (self)] name: (_) @name body: (_)? @body) @item.method

; In `A = B = 1` and `A, B = 1, 2`, each constant is only its name.
(assignment left: (constant) @name @declarator.shared right: (assignment)) @item.const
(assignment right: (_ left: (constant) @name @declarator.shared !operator)) @item.const
(left_assignment_list (constant) @name @declarator.shared) @item.const
(assignment left: (constant) @name right: (_) @body) @item.const

; `private def name` is one item.
(call !receiver arguments: (_ . [(method) (singleton_method)] .) @wrapper) @wrapper

(comment) @decoration
; A Sorbet signature describes the method below it.
((call method: (identifier) @_method block: (_)) @decoration (#eq? @_method "sig"))
