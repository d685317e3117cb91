; A body runs up to a closing word only where that is the item's own last token. So the item is the
; closing brace, which the block wraps. A block with no label can repeat, and `table` gives it an index.
(block . (identifier) @name . (block_start) @head_end (block_end) @item.block @item.table) @wrapper.head
(block
  . (identifier) @name . [(string_lit) (identifier)]+ @name .
  (block_start) @head_end (block_end) @item.block) @wrapper.head

(attribute (identifier) @name (expression) @body) @item.attribute @item.key
(object_elem key: (_) @name val: (_) @body) @item.key
(tuple (expression (collection_value (object))) @item.element @body)

(comment) @decoration
