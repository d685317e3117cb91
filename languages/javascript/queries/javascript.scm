(field_definition property: (_) @name value: (_ body: (_) @body)) @item.method @item.field
(field_definition property: (_) @name value: (_)? @body) @item.field @item.property
