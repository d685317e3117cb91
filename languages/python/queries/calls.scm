((module)
  (#set! module.separator ".") (#set! module.index "__init__") (#set! module.search)
  (#set! word.self "self") (#set! word.type "cls") (#set! word.super "super")
  (#set! word.constructor "__new__ __init__") (#set! head.breaks "+async -async")
  (#set! bindings.merge))

; Definitions
(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @function
(class_definition name: (_) @name body: (_) @body) @class.class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base))
(decorated_definition
  (decorator) @_decorator
  definition: (function_definition name: (_) @getter)
  (#match? @_decorator "property$"))
[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)]
  @scope

; Imports
(import_statement name: (dotted_name . (identifier) @bind.hoisted @value @import))
(import_statement name: (aliased_import name: (_) @value @import alias: (_) @bind.hoisted))
(import_from_statement module_name: (_) @object @import name: (dotted_name) @name @bind.hoisted)
(import_from_statement
  module_name: (_) @object @import
  name: (aliased_import name: (_) @name alias: (_) @bind.hoisted))
(import_from_statement module_name: (_) @glob @import (wildcard_import))

; Variables
(parameters (identifier) @bind)
(lambda_parameters (identifier) @bind)
(default_parameter name: (identifier) @bind)
(typed_parameter . (identifier) @bind type: (_) @type)
(typed_default_parameter name: (_) @bind type: (_) @type)
(list_splat_pattern (identifier) @bind)
(dictionary_splat_pattern (identifier) @bind)
(assignment left: (identifier) @bind type: (_)? @type right: (_)? @value)
(assignment
  left: (attribute object: (identifier) @_self attribute: (_) @bind.field)
  type: (_)? @type
  right: (_)? @value
  (#eq? @_self "self"))
(named_expression name: (_) @bind value: (_) @value)
(for_statement left: (identifier) @bind)
(for_in_clause left: (identifier) @bind.hoisted)
(for_in_clause left: (_ (identifier) @bind.hoisted))
(pattern_list (identifier) @bind)
(tuple_pattern (identifier) @bind)
(list_pattern (identifier) @bind)
(as_pattern_target (identifier) @bind)

; Expressions
((call function: (identifier) @value) @same (#eq? @value "super"))
((call function: (_) @callee) @call (#not-eq? @callee "super"))
(decorator [(identifier) (attribute)] @callee) @call
(attribute object: (_) @object attribute: (_) @name) @member
(parenthesized_expression (_) @value) @same
(await (_) @value) @same
(assignment right: (_) @value) @same
(boolean_operator left: (_) @value right: (_) @or) @same
(conditional_expression . (_) @value (_) @or .) @same
(none) @nothing

; Types
((type (identifier) @_name) @unknown (#any-of? @_name "Any" "object"))
(type (string (string_content) @value)) @same
(type (_) @value) @same
((generic_type (identifier) @_name (type_parameter . (type) @value)) @same
  (#any-of? @_name "Optional" "Final" "ClassVar" "Annotated"))
((generic_type (identifier) @_name) @unknown (#any-of? @_name "Union" "Type" "type"))
(generic_type (identifier) @value) @same
(class_definition superclasses: (argument_list (subscript value: (_) @value) @same))
(union_type . (_) @value (_) @or .) @same
(type (binary_operator left: (_) @value right: (_) @or) @same)
[(string) (concatenated_string) (list) (dictionary) (set) (tuple) (integer) (float)] @builtin

; Uses
[(identifier) (attribute)] @use
(keyword_argument name: (_) @label)
(dotted_name (identifier) @label)

; Heads and arguments. A method's first parameter is its receiver, unless it is static.
((decorated_definition
  (decorator) @_static
  definition: (function_definition parameters: (parameters . (identifier) @parameter)))
  (#eq? @_static "@staticmethod"))
(class_definition body: (block [
  (function_definition parameters: (parameters . (identifier) @parameter.receiver))
  (decorated_definition
    definition: (function_definition parameters: (parameters . (identifier) @parameter.receiver)))]))
((decorated_definition
  (decorator) @_dataclass
  definition: (class_definition body: (block [
    (expression_statement (assignment left: (_) @name type: (_) @_type right: (_)))
      @parameter.optional @field
    (expression_statement (assignment left: (_) @name type: (_) @_type !right)) @parameter @field])))
  (#match? @_dataclass "dataclass") (#not-match? @_type "ClassVar|KW_ONLY"))
(parameters (positional_separator) @parameter.unnamed_end)
(parameters [(list_splat_pattern) (typed_parameter (list_splat_pattern))] @parameter.rest)
(parameters
  [(dictionary_splat_pattern) (typed_parameter (dictionary_splat_pattern))] @parameter.keyword.rest)
(parameters (keyword_separator) @parameter.divider)
(parameters (default_parameter name: (_) @name) @parameter.optional)
(typed_default_parameter name: (_) @name) @parameter.optional
(typed_parameter . (identifier) @name) @parameter
(parameters (identifier) @parameter)
(argument_list) @arguments
(keyword_argument name: (_) @name) @argument.keyword
[(list_splat) (dictionary_splat)] @argument.spread
