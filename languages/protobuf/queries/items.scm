(message (message_name) @name (message_body) @body) @item.message @item.type
(group (message_name) @name (message_body) @body) @item.group @item.field
(enum (enum_name) @name (enum_body) @body) @item.enum @item.type
(extend (full_ident) @name (message_body) @body) @item.extend
(service (service_name) @name @head_end) @item.service
(oneof (identifier) @name @head_end) @item.oneof

(rpc (rpc_name) @name "returns" ")" @head_end "{") @item.rpc @item.method
(rpc (rpc_name) @name) @item.rpc @item.method

(field (identifier) @name (field_number) @body) @item.field
(map_field (identifier) @name (field_number) @body) @item.field
(oneof_field (identifier) @name (field_number) @body) @item.field
((enum_field (identifier) @name (int_lit) @body) @item.variant @item.value
  (#not-match? @item.variant "^[^=]*=\\s*-"))
(enum_field (identifier) @name "=" @head_end) @item.variant @item.value

(option (identifier) @name (constant) @body) @item.option
(import (string) @name) @item.import
(package (full_ident) @name) @item.package

(comment) @decoration
