; PHP_FUNCTION(strlen) {}
(function_definition type: (type_identifier) declarator: (parenthesized_declarator (identifier) @name) body: (_) @body) @definition.function

; include common.scm
