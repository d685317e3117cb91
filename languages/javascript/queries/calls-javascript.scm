(class_heritage (_) @base)
(formal_parameters (identifier) @bind)
(field_definition property: (_) @name value: (_ body: (_) @body)) @function
(field_definition property: (_) @bind value: (_)? @value)
