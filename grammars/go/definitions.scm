(comment) @comment
(func_literal) @closure

; import ( "net/http"; log "x/logger" )
(import_spec name: (package_identifier) @name path: (_) @source) @import
(import_spec !name path: (_) @source @name) @import

(function_declaration name: (_) @name body: (_)? @body) @definition.function

; func (c *Cart[T]) Total() int {}
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [(pointer_type (_) @owner) (type_identifier) @owner (generic_type) @owner]))
  name: (_) @name
  body: (_)? @body) @definition.method

; visit := func(n Node) {}
(short_var_declaration left: (expression_list . (identifier) @name .) right: (expression_list . (func_literal body: (_) @body) .)) @definition.function
(var_spec name: (_) @name value: (expression_list . (func_literal body: (_) @body) .)) @definition.function

; t.Run("adds an item", func(t *testing.T) {})
(call_expression arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal)] @name (func_literal))) @definition.call

; type Cart struct { items []Item; *Store }
(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @definition.struct
(type_spec name: (_) @name type: (interface_type "{" @body)) @definition.interface
(type_spec name: (_) @name) @definition.type
(type_alias name: (_) @name) @definition.type
(field_declaration (field_identifier) @name) @definition.field
(field_declaration !name type: (_) @name (#set! qualified)) @definition.field
(type_spec type: (interface_type (method_elem name: (_) @name) @definition.method))

; const ( A = iota; B )
(const_spec (identifier) @name value: (_)? @body) @definition.variable
(var_spec (identifier) @name value: (_)? @body) @definition.variable
