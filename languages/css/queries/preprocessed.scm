; The tree is that of a mask, in which every statement is a rule, a declaration or an at-rule.

((declaration (property_name) @name . ":" @head_end) @item.variable
  (#eq? @head_end ":") (#match? @name "^([$]|@[^{])"))
((declaration (property_name) @name . ":" @head_end) @item.property (#eq? @head_end ":"))
((rule_set (selectors) @name (block) @body) @item.variable (#match? @name "^@[^{]"))
(rule_set (selectors) @name (block) @body) @item.rule

; In Less, a mixin's name stands where the keyword would.
((at_rule (at_keyword) @name (block) @body) @item.mixin @item.rule (#match? @name "^[.#]"))
((at_rule (at_keyword) @name) @item.include (#match? @name "^[.#]"))
((declaration (property_name) @name) @item.include (#match? @name "^[.#]($|[^{])"))

; An at-rule without a block is a declaration, whose first value is the rest of its keyword.
((declaration (property_name) . (plain_value) . (plain_value) @name) @item.include
  (#match? @item.include "^@include\\s+[^:\\s]"))
((declaration (property_name) . (plain_value) . (plain_value) @name) @item.import @item.at_rule
  (#match? @item.import "^@(import|use|forward|plugin)\\s*[^-\\w\\s:]|^@import\\s+url"))

((at_rule (at_keyword) @_keyword . (_) @name (block) @body) @item.mixin (#eq? @_keyword "@mixin"))
((at_rule (at_keyword) @_keyword . (_) @name (block) @body) @item.function
  (#eq? @_keyword "@function"))
((at_rule (at_keyword) @_keyword . (_) @name (block) @body) @item.include (#eq? @_keyword "@include"))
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
