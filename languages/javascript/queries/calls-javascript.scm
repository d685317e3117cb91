(class_heritage (_) @base)
(formal_parameters (identifier) @bind)
(field_definition property: (_) @name value: (_ body: (_) @body)) @function
(field_definition property: (_) @bind value: (_)? @value)
(formal_parameters (assignment_pattern left: (_) @name) @parameter.optional)
(formal_parameters (rest_pattern) @parameter.rest)
(formal_parameters [(identifier) (object_pattern) (array_pattern)] @parameter)
