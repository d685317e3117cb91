(class name: (constant) @name body: (_)? @body) @item.class @item.type
(class name: (scope_resolution scope: (_)? @owner name: (_) @name) body: (_)? @body)
  @item.class @item.type
(module name: (constant) @name body: (_)? @body) @item.module
(module name: (scope_resolution scope: (_)? @owner name: (_) @name) body: (_)? @body) @item.module

(program (method name: (_) @name body: (_)? @body) @item.function @item.method)
(method name: (_) @name body: (_)? @body) @item.method
(singleton_method object: (constant) @owner name: (_) @name body: (_)? @body) @item.method
(singleton_method object: (self) name: (_) @name body: (_)? @body) @item.method

; A heredoc that opens on an assignment's last line lies outside its node. Such a constant is no
; item, because deleting it would leave the heredoc's lines behind as code.
((assignment left: (constant) @name right: (_) @body) @item.const
  (#not-match? @body "<<[~-]?['\"`A-Za-z_].*$"))

; `private def name` is one item.
(call !receiver arguments: (argument_list . [(method) (singleton_method)] .) @wrapper) @wrapper

; A shebang or a magic comment belongs to the file.
((comment) @decoration
  (#not-match? @decoration "^#(!| *(-[*]-|(frozen_string_literal|encoding|coding|typed):))"))
