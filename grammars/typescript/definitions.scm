; const f = (() => {}) as Handler
(variable_declarator name: (identifier) @name value:
  ; include cast-function.scm
) @definition.function
(pair key: (_) @name value:
  ; include cast-function.scm
) @definition.method

; include ../javascript/common.scm

; import x = require('x')
(import_statement (import_require_clause (identifier) @name source: (_) @source)) @import

; class A { onClick = () => {}; size = 0 }
(public_field_definition name: (_) @name value:
  ; include ../javascript/function-value.scm
) @definition.method
(public_field_definition name: (_) @name value: [(object) (array)]? @body) @definition.field

; function pad(n: number): string;
((function_signature name: (_) @name) @definition.function (#set! overload))
(class_body (method_signature name: (_) @name) @definition.method (#set! overload))
((abstract_method_signature name: (_) @name) @definition.method (#set! overload))

(abstract_class_declaration name: (_) @name body: (_) @body) @definition.class

; interface User { email: string; greet(): void }
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(interface_body (property_signature name: (_) @name) @definition.field)
(interface_body (method_signature name: (_) @name) @definition.method (#set! overload))

; type User = Base & { email: string }
(type_alias_declaration name: (_) @name value: (_) @body) @definition.type
(type_alias_declaration value: [
  (object_type [(property_signature name: (_) @name) (method_signature name: (_) @name)] @definition.field)
  (intersection_type (object_type [(property_signature name: (_) @name) (method_signature name: (_) @name)] @definition.field))
])

; enum Tone { Dark, Light = 2 }
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_body [(property_identifier) @name (enum_assignment name: (_) @name)] @definition.field)

; namespace Geo {}, declare module 'x' {}, declare global {}
(internal_module name: (_) @name body: (_)? @body) @definition.namespace
(module name: (_) @name body: (_)? @body) @definition.namespace
(ambient_declaration "global" @name (statement_block) @body) @definition.namespace

; declare const VERSION: string, and the variables of a namespace
(ambient_declaration [
  (lexical_declaration
    ; include ../javascript/variable.scm
  )
  (variable_declaration
    ; include ../javascript/variable.scm
  )
  (statement_block (_
    ; include ../javascript/variable.scm
  ))
])
(internal_module body: (statement_block (_
  ; include ../javascript/variable.scm
)))
(module body: (statement_block (_
  ; include ../javascript/variable.scm
)))

; const config = { port: 80 } as const
(variable_declarator value: [
  (as_expression (object
    ; include ../javascript/object-field.scm
  ))
  (satisfies_expression (object
    ; include ../javascript/object-field.scm
  ))
])
