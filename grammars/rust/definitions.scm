; A `//!` comment is about what encloses it.
([(line_comment) (block_comment)] @comment (#not-match? @comment "^/[/*]!"))
(attribute_item) @attached
(closure_expression) @closure

; use a::{b, c::D, e as f};
(use_declaration argument: [
  (identifier) @source @name
  (scoped_identifier path: (_) @source name: (_) @name)
  (use_as_clause path: (_) @source alias: (_) @name)
  (scoped_use_list path: (_) @source)
  (use_wildcard) @source
]) @import
(use_declaration argument: (scoped_use_list list: (use_list [
  (identifier) @name
  (scoped_identifier name: (_) @name)
  (use_as_clause alias: (_) @name)
  (scoped_use_list list: (use_list [(identifier) @name (scoped_identifier name: (_) @name) (use_as_clause alias: (_) @name)]))
]))) @import
(use_declaration argument: (scoped_use_list path: (_) @name list: (use_list (self)))) @import
(extern_crate_declaration name: (_) @source @name) @import
(mod_item name: (_) @source @name !body) @import

(function_item name: (_) @name body: (_) @body) @definition.function
(function_signature_item name: (_) @name) @definition.function
; let add = |a, b| a + b;
(let_declaration pattern: (identifier) @name value: (closure_expression body: (_) @body)) @definition.function

; impl<T> Display for Cart<T> {}
(impl_item trait: (_)? @alias type: (_) @name body: (_)? @body (#set! qualified)) @definition.impl

(struct_item name: (_) @name body: (field_declaration_list)? @body) @definition.struct
(union_item name: (_) @name body: (_) @body) @definition.struct
(enum_item name: (_) @name body: (_) @body) @definition.enum
(trait_item name: (_) @name body: (_) @body) @definition.trait
(mod_item name: (_) @name body: (_) @body) @definition.namespace
(field_declaration name: (_) @name) @definition.field
(enum_variant name: (_) @name body: (field_declaration_list)? @body) @definition.field
(declaration_list (associated_type name: (_) @name) @definition.field)
(type_item name: (_) @name type: (_) @body) @definition.type
(const_item name: (_) @name value: (_)? @body) @definition.variable
(static_item name: (_) @name value: (_)? @body) @definition.variable
(macro_definition name: (_) @name ["{" "(" "["] @body) @definition.macro

; cfg_net! { pub fn connect() {} }
([
  (source_file [(macro_invocation (token_tree) @embedded) (expression_statement (macro_invocation (token_tree) @embedded))])
  (declaration_list (macro_invocation (token_tree) @embedded))
] (#match? @embedded "\\b(fn|struct|enum|trait|impl|mod|static|const|type|use)[ <]"))
