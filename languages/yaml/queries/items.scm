(block_mapping_pair key: (_) @name value: (_)? @body) @item.key
(flow_pair key: (_) @name value: (_)? @body) @item.key

; An element of a block sequence spans its dash.
(block_sequence_item [(block_node) (flow_node)]? @body) @item.element
(flow_sequence [(flow_node) (flow_pair)] @item.element @body)

(comment) @decoration
