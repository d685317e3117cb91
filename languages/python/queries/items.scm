; A `_` stands wherever fields tell a node, since each named parent slows the query's compiling.
; A node with a `left` and no `operator` is an assignment.

; In `a = b = 1` and `a, b = 1, 2`, each variable is only its name.
(assignment left: (identifier) @name @declarator.shared right: (assignment))
  @item.const @item.variable @nonlocal
(assignment right: (_ left: (identifier) @name @declarator.shared !operator))
  @item.const @item.variable @nonlocal
(assignment left: [
  (pattern_list (identifier) @name @declarator.shared)
  (tuple_pattern (identifier) @name @declarator.shared)]) @item.const @item.variable @nonlocal

(class_definition
  body: (_ [
    (function_definition name: (_) @name body: (_) @body) @item.method
    (_ definition: (function_definition name: (_) @name body: (_) @body) @item.method)
    (expression_statement
      (_ left: (identifier) @name !operator right: (_)? @body)) @item.const @item.variable @item.field]))
(function_definition name: (_) @name body: (_) @body) @item.function
(class_definition name: (_) @name body: (_) @body) @item.class @item.type

; At the top of a module, or one level down: in an `if` or `try`, or in one of its clauses.
(module [
  (expression_statement (_ left: (identifier) @name !operator right: (_)? @body))
    @item.const @item.variable
  (if_statement [
    consequence: (_
      (_ (_ left: (identifier) @name !operator right: (_)? @body)) @item.const @item.variable)
    alternative: (_ consequence: (_
      (_ (_ left: (identifier) @name !operator right: (_)? @body)) @item.const @item.variable))
    alternative: (_ body: (_
      (_ (_ left: (identifier) @name !operator right: (_)? @body)) @item.const @item.variable))])
  (try_statement [
    body: (_
      (_ (_ left: (identifier) @name !operator right: (_)? @body)) @item.const @item.variable)
    (except_clause (_
      (_ (_ left: (identifier) @name !operator right: (_)? @body)) @item.const @item.variable))])])
(type_alias_statement
  left: (type [(identifier) @name (generic_type (identifier) @name)])
  right: (_) @body) @item.type

(decorator) @decoration
(decorated_definition) @wrapper

; A docstring comes first in a module, class or function, or follows an assignment.
(module . (comment)* . (expression_statement . [(string) (concatenated_string)] @docstring .))
(class_definition body: (_ . (expression_statement . [(string) (concatenated_string)] @docstring .)))
(function_definition body: (_ . (expression_statement . [(string) (concatenated_string)] @docstring .)))
((expression_statement (assignment)) . (comment)* .
  (expression_statement . [(string) (concatenated_string)] @docstring .))
