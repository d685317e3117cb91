(member name: (_) @name value: (_) @body) @item.key
(array [(object) (array)] @item.element)

(comment) @decoration
