(pair key: (_) @name value: (_) @body) @item.key
(document [(object) (array) (string) (number) (true) (false) (null)] @item.record @item.element @body)
(array [(object) (array) (string) (number) (true) (false) (null)] @item.element @body)
