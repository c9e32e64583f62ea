; include ../javascript/common-references.scm

[
  (function_signature) (method_signature) (abstract_method_signature) (call_signature) (construct_signature)
  (function_type) (constructor_type) (index_signature) (conditional_type)
  (class_declaration) (abstract_class_declaration) (interface_declaration) (type_alias_declaration)
] @scope

(required_parameter pattern: (identifier) @local)
(optional_parameter pattern: (identifier) @local)
(index_signature name: (identifier) @local)
(type_parameter name: (type_identifier) @local)
(mapped_type_clause name: (type_identifier) @local)
(infer_type . (type_identifier) @local)

(nested_type_identifier module: (_) @receiver name: (_) @member)
(type_identifier) @reference
