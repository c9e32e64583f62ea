(comment) @comment
(attribute_list) @attached
[(lambda_expression) (anonymous_method_expression)] @closure

; using System.IO; using Id = System.Guid;
(using_directive name: (_)? @name [(identifier) (qualified_name) (generic_name)] @source .) @import

(namespace_declaration name: (_) @name body: (_) @body) @definition.namespace
((file_scoped_namespace_declaration name: (_) @name) @definition.namespace (#set! rest))
(class_declaration name: (_) @name body: (_)? @body) @definition.class
(record_declaration name: (_) @name body: (_)? @body) @definition.class
(struct_declaration name: (_) @name body: (_)? @body) @definition.struct
(interface_declaration name: (_) @name body: (_)? @body) @definition.interface
(enum_declaration name: (_) @name body: (_)? @body) @definition.enum
(delegate_declaration name: (_) @name) @definition.type

(method_declaration name: (_) @name body: (_)? @body) @definition.method
(constructor_declaration name: (_) @name (constructor_initializer) @body) @definition.method
(constructor_declaration name: (_) @name body: (_)? @body) @definition.method
((destructor_declaration name: (_) @name body: (_)? @body) @definition.method (#set! prefix "~"))
((operator_declaration operator: _ @name body: (_)? @body) @definition.method (#set! prefix "operator "))
((conversion_operator_declaration type: (_) @name body: (_)? @body) @definition.method (#set! prefix "operator "))
(indexer_declaration "this" @name [(accessor_list) (arrow_expression_clause)] @body) @definition.property
(local_function_statement name: (_) @name body: (_)? @body) @definition.function

; Func<int> next = () => 1;
(local_declaration_statement (variable_declaration (variable_declarator name: (_) @name (lambda_expression body: (_) @body)))) @definition.function

; app.MapGet("/health", () => {});
(invocation_expression arguments: (argument_list . (argument (string_literal) @name) (argument (lambda_expression)))) @definition.call

; A property with code is listed; { get; set; } is a data field.
(property_declaration name: (_) @name [(accessor_list (accessor_declaration body: (_))) (arrow_expression_clause)] @body) @definition.property
(event_declaration name: (_) @name accessors: (_) @body) @definition.property
(property_declaration name: (_) @name value: (_)? @body) @definition.field
(field_declaration (variable_declaration (variable_declarator name: (_) @name "="? @body))) @definition.field
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name))) @definition.field
(enum_member_declaration name: (_) @name) @definition.field
