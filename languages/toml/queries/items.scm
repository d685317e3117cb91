(table [(bare_key) (quoted_key) (dotted_key)] @name "]" @head_end) @item.table
(table_array_element [(bare_key) (quoted_key) (dotted_key)] @name "]]" @head_end) @item.table
(pair . (_) @name "=" . (_) @body) @item.key

(comment) @decoration
