; The tree is that of a mask, in which every statement is a rule, a declaration or an at-rule.

((declaration (property_name) @name . ":" @head_end) @item.variable (#match? @name "^([$]|@[^{])"))
(declaration (property_name) @name . ":" @head_end) @item.property
((rule_set (selectors) @name (block) @body) @item.variable (#match? @name "^@[^{]"))
(rule_set (selectors) @name (block) @body) @item.rule

; In Less, a mixin's name stands where the keyword would.
((at_rule (at_keyword) @name (block) @body) @item.mixin @item.rule (#match? @name "^[.#]"))
((at_rule (at_keyword) @name) @item.include (#match? @name "^[.#]"))

((at_rule (at_keyword) @_keyword . (_) @name (block) @body) @item.mixin (#eq? @_keyword "@mixin"))
((at_rule (at_keyword) @_keyword . (_) @name (block) @body) @item.function
  (#eq? @_keyword "@function"))
((at_rule (at_keyword) @_keyword . [(keyword_query) (parenthesized_query)] @name (block)? @body)
  @item.include (#eq? @_keyword "@include"))
((at_rule (at_keyword) @_keyword . [(keyword_query) (parenthesized_query)] @name)
  @item.import @item.at_rule (#any-of? @_keyword "@import" "@use" "@forward" "@plugin"))
((at_rule (at_keyword) @_keyword . (_) @name (block) @body) @item.media @item.at_rule
  (#eq? @_keyword "@media"))
((at_rule (at_keyword) @_keyword . (_) @name (block) @body) @item.supports @item.at_rule
  (#eq? @_keyword "@supports"))
((at_rule (at_keyword) @_keyword . (_) @name (block) @body) @item.keyframes @item.at_rule
  (#match? @_keyword "keyframes$"))

; Control flow makes no items, since an `@if` cannot be moved or followed apart from its `@else`.
((at_rule (at_keyword) @_keyword . (_) @name (block) @body) @item.at_rule
  (#not-any-of? @_keyword "@if" "@else" "@elseif" "@each" "@for" "@while"))
((at_rule (at_keyword) @name . (block) @body) @item.at_rule (#not-match? @name "^@(if|else)"))

[(comment) (js_comment)] @decoration
