(block_mapping_pair key: (_) @name value: (_)? @body) @item.key
(flow_pair key: (_) @name value: (_)? @body) @item.key

; An element of a block sequence spans its dash.
(block_sequence_item [
  (block_node [(block_mapping) (block_sequence)])
  (flow_node [(flow_mapping) (flow_sequence)])] @body) @item.element
(flow_sequence (flow_node [(flow_mapping) (flow_sequence)]) @item.element)

(comment) @decoration
