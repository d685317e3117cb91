(pair key: (_) @name value: (_) @body) @item.key
; A record is an element first, since the host puts blank lines between items of other kinds.
(document [(object) (array) (string) (number) (true) (false) (null)] @item.element @item.record @body)
(array [(object) (array) (string) (number) (true) (false) (null)] @item.element @body)
