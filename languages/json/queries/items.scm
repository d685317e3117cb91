(member name: (_) @name value: (_) @body) @item.key
(array [(object) (array) (string) (number) (true) (false) (null)] @item.element @body)

(comment) @decoration
