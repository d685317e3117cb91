((source_file)
  (#set! module.index "mod") (#set! module.root "lib main")
  (#set! word.self "self") (#set! word.type "Self")
  (#set! head.breaks "+async -async +unsafe +self -self") (#set! head.hides "-pub") (#set! head.types))

; Definitions
(function_item name: (_) @name return_type: (_)? @type body: (_) @body) @function
(function_signature_item name: (_) @name return_type: (_)? @type) @function
(struct_item name: (_) @name body: (ordered_field_declaration_list)) @class.struct
(struct_item name: (_) @name) @class
(enum_item name: (_) @name) @class
(union_item name: (_) @name) @class
(trait_item name: (_) @name) @class
(trait_item bounds: (trait_bounds (_) @base))
(impl_item type: (generic_type type: (_) @owner)) @extension
(impl_item type: (_) @owner) @extension
(impl_item trait: (_) @base)
(mod_item name: (_) @name body: (_)) @module
[(block) (closure_expression) (match_arm) (for_expression) (if_expression) (while_expression)] @scope

; Imports
(mod_item name: (_) @bind.hoisted @value @import.child !body)
(use_declaration argument: (scoped_identifier name: (_) @bind.hoisted) @value)
(use_list (scoped_identifier name: (_) @bind.hoisted) @value)
(use_list (identifier) @bind.hoisted @value)
(use_as_clause path: (_) @value alias: (_) @bind.hoisted)
(use_wildcard (_) @glob)
(scoped_use_list path: (_) @object list: (_) @scope.prefix)
(scoped_use_list
  path: [(identifier) @bind.hoisted (scoped_identifier name: (_) @bind.hoisted)] @value
  list: (use_list (self)))
(scoped_use_list path: (_) @value list: (use_list (use_as_clause path: (self) @same)))
(crate) @import.root
(super) @import.parent
(scoped_identifier path: (_) @object name: (super)) @import.parent
(scoped_identifier path: (self) @import.self)
(scoped_type_identifier path: (self) @import.self)
(scoped_use_list path: (self) @import.self)

; Variables
(parameter pattern: (identifier) @bind type: (_) @type)
(closure_parameters (identifier) @bind)
(let_declaration pattern: (identifier) @bind type: (_)? @type value: (_)? @value)
(let_declaration
  pattern: (tuple_struct_pattern type: (identifier) @_variant . (identifier) @bind) value: (_) @value
  (#any-of? @_variant "Some" "Ok"))
(let_condition
  pattern: (tuple_struct_pattern type: (identifier) @_variant . (identifier) @bind) value: (_) @value
  (#any-of? @_variant "Some" "Ok"))
(for_expression pattern: (identifier) @bind)
(match_pattern . (identifier) @bind)
(tuple_struct_pattern type: (_) (identifier) @bind)
(tuple_pattern (identifier) @bind)
(slice_pattern (identifier) @bind)
(ref_pattern (identifier) @bind)
(mut_pattern (identifier) @bind)
(reference_pattern (identifier) @bind)
(captured_pattern . (identifier) @bind)
(field_pattern pattern: (identifier) @bind)
(shorthand_field_identifier) @bind
(field_declaration name: (_) @bind type: (_) @type)
(enum_variant name: (_) @bind @value @builtin)
(const_item name: (_) @bind.hoisted type: (_) @type)
(static_item name: (_) @bind.hoisted type: (_) @type)
(type_item name: (_) @bind.hoisted type: (_) @value)
(type_parameter name: (_) @bind.generic bounds: (trait_bounds . (_) @value .))
(type_parameter name: (_) @bind.generic)

; Expressions. Wrappers such as `Option` and `Box` stand for what they hold.
((call_expression function: (field_expression value: (_) @value field: (_) @_method)) @same
  (#any-of? @_method "unwrap" "expect" "clone" "as_ref" "as_mut" "map_err" "ok_or" "ok_or_else"))
(call_expression function: (_) @callee) @call
(field_expression value: (_) @object field: (_) @name) @member
(scoped_identifier path: (_) @object name: (_) @name) @member
(scoped_type_identifier path: (_) @object name: (_) @name) @member
(struct_expression name: (_) @type) @instance
(generic_function function: (_) @value) @same
(reference_expression value: (_) @value) @same
(try_expression (_) @value) @same
(await_expression (_) @value) @same
(parenthesized_expression (_) @value) @same
(unary_expression "*" (_) @value) @same
[(string_literal) (array_expression) (primitive_type) (array_type) (tuple_type)] @builtin

; Types
((generic_type type: (_) @_wrapper type_arguments: (type_arguments . (_) @value)) @same
  (#match? @_wrapper "(^|::)(Box|Rc|Arc|Option|Result)$"))
(generic_type type: (_) @value) @same
(generic_type_with_turbofish type: (_) @value) @same
(reference_type type: (_) @value) @same
(dynamic_type trait: (_) @value) @same
(abstract_type trait: (_) @value) @same

; A macro's arguments are bare tokens.
(token_tree (identifier) @callee . (token_tree . "(") @call)
(token_tree (_) @object . ["." "::"] . (identifier) @name @member)
(token_tree ["." "::"] . (identifier) @name @member)
(token_tree "|" . (identifier) @bind . "|")

; Uses
(scoped_identifier) @use
[(arguments (identifier) @use) (array_expression (identifier) @use) (tuple_expression (identifier) @use)
 (block (identifier) @use) (return_expression (identifier) @use)
 (assignment_expression right: (identifier) @use) (_ value: (identifier) @use)]
(use_list (identifier) @mention)
(use_as_clause path: (identifier) @mention)

; Heads and arguments
(self_parameter (self) @name) @parameter
(parameters (parameter pattern: (_) @name type: (_) @type) @parameter)
(arguments) @arguments
