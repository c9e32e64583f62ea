[(comment) (block_comment)] @comment
(annotation) @attached
[(lambda_expression) (case_block) (block) (indented_block)] @closure

; import shop.Item; import shop.{Item, Price => Cost}
(import_declaration (identifier) @source @name .) @import
(import_declaration (identifier) @source . (namespace_selectors [(identifier) @name (_ alias: (identifier) @name)])) @import
(import_declaration (identifier) @source . [(namespace_wildcard) (as_renamed_identifier alias: (identifier) @name)]) @import

(package_clause name: (_) @name body: (_) @body) @definition.namespace
(package_object name: (_) @name body: (_)? @body) @definition.module
(object_definition name: (_) @name body: (_)? @body) @definition.module
(class_definition name: (_) @name body: (_)? @body) @definition.class
(trait_definition name: (_) @name body: (_)? @body) @definition.trait
(enum_definition name: (_) @name body: (_) @body) @definition.enum
(enum_case_definitions (_ name: (_) @name)) @definition.field
(type_definition name: (_) @name) @definition.type

(function_definition name: (_) @name body: (_) @body) @definition.function
(function_declaration name: (_) @name) @definition.function

; extension (cart: Cart), given Ordering[Cart]: with no name of their own, they go by their type's.
(extension_definition
  "extension" . (type_parameters)? .
  (parameters (parameter type: [(type_identifier) @name (generic_type type: (_) @name) (stable_type_identifier) @name])) @_receiver
  body: _ @body) @definition.impl
(given_definition name: (_) @name body: (_)? @body) @definition.property
(given_definition !name return_type: [(type_identifier) @name (generic_type type: (_) @name)] body: (_)? @body) @definition.impl

; test("adds an item") {}, "a cart" should "be free" in {}
(call_expression
  function: (call_expression function: (identifier) arguments: (arguments . (string) @name))
  arguments: [(block) (colon_argument)]) @definition.call
(infix_expression left: [(string) @name (infix_expression right: (string) @name)] right: (block)) @definition.call

(val_definition pattern: [(identifier) @name (identifiers (identifier) @name) (tuple_pattern (identifier) @name)] value: (_) @body) @definition.variable
(var_definition pattern: [(identifier) @name (identifiers (identifier) @name) (tuple_pattern (identifier) @name)] value: (_) @body) @definition.variable
[(val_declaration name: (_) @name) (var_declaration name: (_) @name)] @definition.variable
