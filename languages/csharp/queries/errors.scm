; What the grammar accepts and the compiler's parser does not.

; The grammar takes a keyword for a name wherever that keyword cannot stand.
((identifier) @error
  (#any-of? @error
    "abstract" "as" "base" "bool" "break" "byte" "case" "catch" "char" "checked" "class" "const"
    "continue" "decimal" "default" "delegate" "do" "double" "else" "enum" "event" "explicit"
    "extern" "false" "finally" "fixed" "float" "for" "foreach" "goto" "if" "implicit" "in" "int"
    "interface" "internal" "is" "lock" "long" "namespace" "new" "null" "object" "operator" "out"
    "override" "params" "private" "protected" "public" "readonly" "ref" "return" "sbyte" "sealed"
    "short" "sizeof" "stackalloc" "static" "string" "struct" "switch" "this" "throw" "true" "try"
    "typeof" "uint" "ulong" "unchecked" "unsafe" "ushort" "using" "virtual" "void" "volatile"
    "while")
  (#set! message "a keyword cannot be a name"))

((object_creation_expression !arguments !initializer) @error
  (#set! message "`new` needs `()`, `[]` or `{}` after its type"))
((argument_list (argument (declaration_expression)) @error)
  (#not-match? @error "(^|[\\s:])(out|ref)[\\s(]")
  (#set! message "expected `,`"))
((try_statement body: (_) @error .) (#set! message "`try` needs a `catch` or a `finally`"))
((method_declaration parameters: (parameter_list (parameter !type) @error))
  (#not-eq? @error "__arglist")
  (#set! message "a parameter needs a type and a name"))
((constructor_declaration parameters: (parameter_list (parameter !type) @error))
  (#not-eq? @error "__arglist")
  (#set! message "a parameter needs a type and a name"))
((parameter type: (predefined_type) @error)
  (#eq? @error "void")
  (#set! message "a parameter cannot be `void`"))
((variable_declaration type: (predefined_type) @error)
  (#eq? @error "void")
  (#set! message "a variable cannot be `void`"))
((accessor_declaration name: (identifier) @error)
  (#set! message "expected `get`, `set`, `init`, `add` or `remove`"))
((block (local_declaration_statement (modifier) @error))
  (#any-of? @error "public" "protected" "internal" "private" "static" "readonly")
  (#set! message "a local variable cannot have this modifier"))
((block (local_function_statement (modifier) @error))
  (#any-of? @error "public" "protected" "internal" "private")
  (#set! message "a local function cannot have this modifier"))
((class_declaration body: (declaration_list [(using_directive) (namespace_declaration)] @error))
  (#set! message "this cannot be inside a class"))
((compilation_unit (global_statement) . (using_directive) @error)
  (#set! message "`using` must come before the code"))
((compilation_unit (global_statement) @error . (file_scoped_namespace_declaration))
  (#set! message "a statement cannot come before the file's namespace"))
((foreach_statement !type left: (identifier) @error)
  (#set! message "`foreach` needs a type and a name"))
