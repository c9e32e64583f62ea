[(line_comment) (block_comment)] @comment
[(annotation) (marker_annotation)] @attached
(lambda_expression) @closure

; import java.util.List;
(import_declaration (scoped_identifier scope: (_) @source name: (_) @name)) @import

(class_declaration name: (_) @name body: (_) @body) @definition.class
(record_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(annotation_type_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum

(method_declaration name: (_) @name body: (_)? @body) @definition.method
(constructor_declaration name: (_) @name body: (_) @body) @definition.method
(compact_constructor_declaration name: (_) @name body: (_) @body) @definition.method
(annotation_type_element_declaration name: (_) @name) @definition.method
(static_initializer "static" @name (block) @body) @definition.method

; final Runnable flush = () -> {};
(field_declaration declarator: (variable_declarator name: (_) @name value: (lambda_expression body: (_) @body))) @definition.method
(local_variable_declaration declarator: (variable_declarator name: (_) @name value: (lambda_expression body: (_) @body))) @definition.function

; get("/health", (request, response) -> {});
(method_invocation name: (_) @start arguments: (argument_list . (string_literal) @name (lambda_expression))) @definition.call

(field_declaration declarator: (variable_declarator name: (_) @name value: (_)? @body)) @definition.field
(constant_declaration declarator: (variable_declarator name: (_) @name value: (_)? @body)) @definition.field
(enum_constant name: (_) @name body: (_)? @body) @definition.field
