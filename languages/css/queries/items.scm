(rule_set (selectors) @name (block) @body) @item.rule
(declaration (property_name) @name . ":" @head_end) @item.property
(keyframe_block [(from) (to) (integer_value)] @name (block) @body) @item.rule

; An at-rule is named by the first thing after its keyword, or else by the keyword.
(media_statement . (_) @name (block) @body) @item.media @item.at_rule
(supports_statement . (_) @name (block) @body) @item.supports @item.at_rule
(keyframes_statement (keyframes_name) @name (keyframe_block_list) @body)
  @item.keyframes @item.at_rule
(import_statement . (_) @name) @item.import @item.at_rule
(scope_statement "@scope" @name (block) @body) @item.at_rule
(charset_statement "@charset" @name) @item.at_rule
(namespace_statement "@namespace" @name) @item.at_rule
(at_rule
  (at_keyword) .
  [(keyword_query) (feature_query) (binary_query) (unary_query) (parenthesized_query)
   (selector_query)] @name
  (block)? @body) @item.at_rule
(at_rule (at_keyword) @name . (block) @body) @item.at_rule
(postcss_statement (at_keyword) @name) @item.at_rule

(comment) @decoration
