(function_definition) @scope.function
[(compound_statement) (for_statement)] @scope
; The parameters of a prototype
(declaration declarator: (function_declarator) @scope)

(parameter_declaration declarator: (identifier) @local)
(declaration declarator: (identifier) @local @declaration)
(init_declarator declarator: (identifier) @local @declaration)
(pointer_declarator declarator: (identifier) @local @declaration)
(array_declarator declarator: (identifier) @local @declaration)

(field_expression argument: (_) @receiver field: (_) @member)
[(identifier) (type_identifier)] @reference
