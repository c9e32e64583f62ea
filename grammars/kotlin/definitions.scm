[(line_comment) (block_comment)] @comment
(annotation) @attached
[(lambda_literal) (anonymous_function) (getter) (setter)] @closure

; import shop.Cart as Basket
(import (qualified_identifier) @source (identifier) @name) @import
(import (qualified_identifier) @source @name .) @import

(class_declaration "interface" name: (_) @name (class_body)? @body) @definition.interface
(class_declaration name: (_) @name (enum_class_body) @body) @definition.enum
(class_declaration name: (_) @name (class_body)? @body) @definition.class
(object_declaration name: (_) @name (class_body)? @body) @definition.class
; An unnamed companion is no symbol, so that its members read Cart.create, as they are called.
(companion_object name: (_) @name (class_body)? @body) @definition.class
(type_alias type: (_) @name) @definition.type

; fun String.slug(): String {}
(function_declaration [(user_type) (nullable_type)] @owner . name: (_) @name (function_body)? @body) @definition.function
(function_declaration name: (_) @name (function_body)? @body) @definition.function
(secondary_constructor "constructor" @name [(constructor_delegation_call) (block)]? @body) @definition.method
(anonymous_initializer "init" @name (block) @body) @definition.method

; val add = { a: Int -> a + 1 }
(property_declaration (variable_declaration . (identifier) @name) [(lambda_literal) (anonymous_function)] @body) @definition.function

; get("/health") {}
(call_expression (call_expression (identifier) (value_arguments . (value_argument . (string_literal) @name))) (annotated_lambda)) @definition.call

; A property with a getter is listed; one without is a data field.
(property_declaration (variable_declaration . (identifier) @name) (getter (function_body)) @body) @definition.property
(property_declaration (variable_declaration . (identifier) @name) ["=" (property_delegate)]? @body) @definition.variable
(class_parameter ["val" "var"] . (identifier) @name "="? @body) @definition.field
(enum_entry (identifier) @name (class_body)? @body) @definition.field
