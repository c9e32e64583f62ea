[(comment) (multiline_comment)] @comment
(modifiers (attribute) @attached)
[(lambda_literal) (computed_property) (willset_didset_block)] @closure

(import_declaration (identifier) @source @name) @import

(class_declaration declaration_kind: ["class" "actor"] name: (_) @name body: (_) @body) @definition.class
(class_declaration declaration_kind: "struct" name: (_) @name body: (_) @body) @definition.struct
(class_declaration declaration_kind: "enum" name: (_) @name body: (_) @body) @definition.enum
(class_declaration declaration_kind: "extension" name: (_) @name body: (_) @body (#set! dotted)) @definition.impl
(protocol_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_entry name: (simple_identifier) @name) @definition.field
(typealias_declaration "typealias" . (type_identifier) @name) @definition.type
(associatedtype_declaration "associatedtype" . (type_identifier) @name) @definition.type

(function_declaration "func" . name: _ @name body: (_) @body) @definition.function
(protocol_function_declaration "func" . name: _ @name) @definition.function
(init_declaration "init" @name body: (_)? @body) @definition.function
(deinit_declaration "deinit" @name body: (_) @body) @definition.function
(subscript_declaration "subscript" @name (computed_property) @body) @definition.function
(macro_declaration (simple_identifier) @name) @definition.macro

(property_declaration name: (pattern bound_identifier: (_) @name) computed_value: (_) @body) @definition.property
(property_declaration name: (pattern bound_identifier: (_) @name) ["=" (willset_didset_block)]? @body) @definition.variable
(protocol_property_declaration name: (pattern bound_identifier: (_) @name)) @definition.field
