(table [(bare_key) (quoted_key) (dotted_key)] @name.path "]" @head_end) @item.table
(table_array_element [(bare_key) (quoted_key) (dotted_key)] @name.path "]]" @head_end) @item.table

; The grammar predates TOML 1.1's `\e`, `\x41` and `07:32`, and recovers by running two pairs into
; one. The anchors keep such a pair from being an item, whose edit would take both.
(pair . (_) @name . "=" . (_) @body) @item.key
(array [
  (inline_table) (array) (string) (integer) (float) (boolean)
  (offset_date_time) (local_date_time) (local_date) (local_time)] @item.element @body)

(comment) @decoration
