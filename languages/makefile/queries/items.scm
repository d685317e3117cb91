; The mask spells every statement as a rule. The true text of its colon says which it is.
((rule (targets . (word) @name .) ":" @_mark @head_end) @item.variable (#eq? @_mark "="))
; An `export`, or the target that a variable is for, is no part of its head.
((rule
  (targets (word) . (word) @name @declarator.shared .)
  ":" @_mark @head_end @declarator.shared (prerequisites)? @declarator.shared) @item.variable @wrapper
  (#eq? @_mark "="))
(define_directive name: (word) @name value: (raw_text)? @body) @item.define @item.variable @item.function

((rule (targets) @name ":" @_mark (recipe ";" @head_end)) @item.rule @item.target (#eq? @_mark ":"))
((rule (targets) @name ":" @_mark (recipe)? @body) @item.rule @item.target @item.table
  (#eq? @_mark ":") (#not-eq? @name ".PHONY"))

; `.PHONY: a` directly above `a:` is part of that rule. One that lists several is an item.
((rule (targets) @name ":" @head_end (prerequisites (word) (word))) @item.special @item.rule @item.table
  (#eq? @name ".PHONY"))
((rule (targets) @_special (prerequisites . (word) @_listed .)) @decoration
  . (comment)* . (rule (targets) @_target)
  (#eq? @_special ".PHONY") (#eq? @_listed @_target))

(comment) @decoration
