((program)
  (#set! family "javascript") (#set! module.index "index") (#set! module.default "default")
  (#set! word.self "this") (#set! word.super "super") (#set! word.constructor "constructor")
  (#set! head.breaks "+async -async +static -static") (#set! head.hides "+private")
  (#set! head.types))

; A component or a handler that is wrapped is still the function of its name.
((variable_declarator
  name: (identifier) @name
  value: (call_expression function: (_) @_wrapper arguments: (arguments . [
    (_ body: (_) @body)
    (call_expression arguments: (arguments . (_ body: (_) @body)))
    (identifier)
    (call_expression arguments: (arguments . (identifier)))]))) @function
  (#match? @_wrapper "(^|[.])(forwardRef|memo|useCallback)$"))
((export_statement "default" @name
  value: (call_expression function: (_) @_wrapper arguments: (arguments . [
    (_ body: (_) @body)
    (call_expression arguments: (arguments . (_ body: (_) @body)))])) @function)
  (#match? @_wrapper "(^|[.])(forwardRef|memo)$"))
((call_expression function: (_) @_wrapper arguments: (arguments . (identifier) @value)) @same
  (#match? @_wrapper "(^|[.])(forwardRef|memo)$"))

; Definitions. Of all values, only functions and classes have a `body`.
(function_declaration name: (_) @name body: (_) @body) @function
(generator_function_declaration name: (_) @name body: (_) @body) @function
(method_definition name: (_) @name body: (_) @body) @function
(class_declaration name: (_) @name body: (_) @body) @class.class
(variable_declarator name: (identifier) @name value: (class body: (_) @body) @class.class)
(variable_declarator name: (identifier) @name value: (_ body: (_) @body)) @function
(variable_declarator name: (identifier) @name value: (object) @record)
(pair key: (property_identifier) @name value: (_ body: (_) @body)) @function
(export_statement "default" @name value: (class body: (_) @body) @class.class)
(export_statement "default" @name value: (_ body: (_) @body) @function)
((assignment_expression
  left: (member_expression
    object: (member_expression object: (_) @owner property: (_) @_prototype)
    property: (_) @name)
  right: (_ body: (_) @body) @function)
  (#eq? @_prototype "prototype"))
((assignment_expression
  left: (member_expression object: (_) @_exports property: (_) @name)
  right: (_ body: (_) @body) @function)
  (#any-of? @_exports "exports" "module.exports"))
(program (expression_statement (assignment_expression
  left: (member_expression object: (identifier) @owner property: (_) @name)
  right: (_ body: (_) @body) @function)
  (#not-eq? @owner "module")))
(pair value: (function_expression) @scope)
(method_definition "get" name: (_) @getter)
(class) @class
(object) @record
[(function_expression) (generator_function)] @scope.detached
[(arrow_function) (statement_block) (for_statement) (for_in_statement) (catch_clause)] @scope

; Imports and exports
(import_statement (import_clause (identifier) @bind.hoisted) source: (_) @object @import)
(import_statement
  (import_clause (namespace_import (identifier) @bind.hoisted))
  source: (_) @value @import)
(import_statement
  (import_clause (named_imports [
    (import_specifier name: (_) @name @bind.hoisted !alias)
    (import_specifier name: (_) @name alias: (_) @bind.hoisted)]))
  source: (_) @object @import)
(export_statement
  (export_clause [
    (export_specifier name: (_) @name @bind.hoisted !alias)
    (export_specifier name: (_) @name alias: (_) @bind.hoisted)])
  source: (_) @object @import)
(export_specifier name: (_) @value alias: (_) @bind.hoisted)
(export_statement (namespace_export (_) @bind.hoisted) source: (_) @value @import)
(export_statement "*" source: (_) @glob @import)
(export_statement "default" @bind.hoisted value: (_) @value)
(export_statement "default" @bind.hoisted declaration: (_) @value)
((call_expression function: (_) @_require arguments: (arguments . (string) @value @import)) @same
  (#any-of? @_require "require" "import"))
((assignment_expression left: (member_expression) @_exports right: (_) @glob @value) @bind.default
  (#eq? @_exports "module.exports"))
((assignment_expression
  left: (member_expression object: (_) @_exports property: (_) @bind)
  right: (_) @value)
  (#any-of? @_exports "exports" "module.exports")
  (#not-eq? @bind @value))
(program [
  (function_declaration name: (_) @private)
  (class_declaration name: (_) @private)
  (lexical_declaration (variable_declarator name: (identifier) @private))])
(export_statement "default" declaration: (_ name: (_) @private))
(export_specifier name: (_) @exported !alias)
(export_specifier alias: (_) @exported)
((member_expression object: (_) @_exports property: (_) @exported)
  (#any-of? @_exports "exports" "module.exports"))

; Variables
(variable_declarator name: (identifier) @bind value: (_)? @value)
(variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @name @bind
    (pair_pattern key: (_) @name value: (identifier) @bind)])
  value: (_) @object)
(shorthand_property_identifier_pattern) @bind
(pair_pattern value: (identifier) @bind)
(array_pattern (identifier) @bind)
(rest_pattern (identifier) @bind)
(assignment_pattern left: (identifier) @bind)
(arrow_function parameter: (_) @bind)
(catch_clause parameter: (identifier) @bind)
(for_in_statement left: (identifier) @bind)
(shorthand_property_identifier) @bind @value
(pair key: (property_identifier) @bind value: [(identifier) (new_expression)] @value)
(assignment_expression
  left: (member_expression object: (this) property: (_) @bind.field)
  right: (new_expression) @value)

; Expressions
(call_expression function: (_) @callee) @call
(new_expression constructor: (_) @callee) @call
(decorator [(identifier) (member_expression)] @callee) @call
(member_expression object: (_) @object property: (_) @name) @member
(parenthesized_expression (_) @value .) @same
(await_expression (_) @value) @same
(ternary_expression consequence: (_) @value alternative: (_) @or) @same
(binary_expression left: (_) @value operator: ["||" "??"] right: (_) @or) @same
[(null) (undefined)] @nothing
[(string) (template_string) (array) (regex) (number)] @builtin

; Uses
[(identifier) (member_expression) (shorthand_property_identifier)] @use
(export_specifier name: (_) @mention)
(function_expression name: (_) @label)
(class name: (_) @label)

; Heads and arguments
(arrow_function parameter: (_) @parameter)
(arguments) @arguments
(spread_element) @argument.spread
