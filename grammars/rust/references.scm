[(function_item) (function_signature_item) (closure_expression)] @scope.function
[(block) (match_arm) (if_expression) (while_expression) (for_expression)] @scope

(let_declaration pattern: [(identifier) @local (mut_pattern (identifier) @local)]) @declaration
(parameter pattern: (identifier) @local)
(closure_parameters (identifier) @local)
(for_expression pattern: (identifier) @local)
(shorthand_field_identifier) @local
; In a pattern, a name with a capital is a constant or a variant.
([
  (tuple_pattern (identifier) @local)
  (slice_pattern (identifier) @local)
  (tuple_struct_pattern type: (_) (identifier) @local)
  (field_pattern pattern: (identifier) @local)
  (match_pattern . (identifier) @local)
  (ref_pattern (identifier) @local)
  (reference_pattern (identifier) @local)
] (#match? @local "^[a-z_]"))

(field_expression value: (_) @receiver field: (_) @member)
(scoped_identifier path: (_) @receiver name: (_) @member)
(scoped_type_identifier path: (_) @receiver name: (_) @member)
; A macro's arguments are only tokens: println!("{}", self.total())
(token_tree (_) @receiver . ["." "::"] . (identifier) @member)
[(identifier) (type_identifier)] @reference
