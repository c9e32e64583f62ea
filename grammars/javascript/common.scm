; What JavaScript and TypeScript share. Of two patterns that define one name, the earlier wins.

(comment) @comment
(decorator) @attached
[(arrow_function) (function_expression) (generator_function) (class_static_block)] @closure

; import a, { b, c as d } from 'x'
(import_statement source: (_) @source) @import
(import_statement
  (import_clause [
    (identifier) @name
    (namespace_import (identifier) @name)
    (named_imports (import_specifier (identifier) @name .))
  ])) @import
(export_statement source: (_) @source) @import

; const { a } = require('x'), b = require('y').b
(variable_declarator
  name: [
    (identifier) @name
    (object_pattern [(shorthand_property_identifier_pattern) @name (pair_pattern value: (identifier) @name)])
  ]
  value: [
    (call_expression function: (identifier) @_callee arguments: (arguments . (string) @source))
    (member_expression object: (call_expression function: (identifier) @_callee arguments: (arguments . (string) @source)))
  ]
  (#eq? @_callee "require")) @import

; function f() {}
(function_declaration name: (_) @name body: (_) @body) @definition.function
(generator_function_declaration name: (_) @name body: (_) @body) @definition.function

; class A { m() {} }
(class_declaration name: (_) @name body: (_) @body) @definition.class
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @definition.class
((class name: (_) @name body: (_) @body) @definition.class (#set! fallback))
(method_definition name: (_) @name body: (_) @body) @definition.method

; const f = () => {}
(variable_declarator name: (identifier) @name value:
  ; include function-value.scm
) @definition.function

; Queue.prototype.push = function () {}
(assignment_expression left: (member_expression object: (_) @owner property: (_) @name) right:
  ; include function-value.scm
  (#match? @owner "^[\\w$.]+(\\[[^()\n]*\\])?$")) @definition.method

; converters['text json'] = function () {}
(assignment_expression left: (subscript_expression object: (_) @owner index: (string) @name) right: [
  ; include function-literal.scm
] (#match? @owner "^[\\w$.]+$")) @definition.method

; f = function () {}
(assignment_expression left: (identifier) @name right: [
  ; include function-literal.scm
]) @definition.function

; { remove: () => {} }
(pair key: (_) @name value:
  ; include function-value.scm
) @definition.method

; return function next() {}
((function_expression name: (_) @name body: (_) @body) @definition.function (#set! fallback))
((generator_function name: (_) @name body: (_) @body) @definition.function (#set! fallback))

; export default function () {}
(export_statement "default" @name value: [
  (arrow_function body: (_) @body)
  (function_expression !name body: (_) @body)
  (generator_function !name body: (_) @body)
]) @definition.function
(export_statement "default" @name value: (class !name body: (_) @body)) @definition.class
(export_statement "default" @name value: [(object) @body (array) @body (call_expression arguments: (_) @body)]) @definition.variable

; server.on('error', () => {}).on('close', () => {})
(call_expression
  function: (member_expression object: (call_expression) property: (_) @start)
  arguments: (arguments . [(string) (template_string)] @name [(arrow_function) (function_expression)])
  (#not-match? @start "^replace(All)?$")) @definition.call

; it('adds an item', () => {})
(call_expression
  function: [(identifier) @_callee (member_expression property: (_) @_callee) (call_expression)]
  arguments: (arguments . [(string) (template_string)] @name [(arrow_function) (function_expression) (generator_function)])
  (#not-match? @_callee "^replace(All)?$")) @definition.call

; const RATE = 0.2
(program [
  (lexical_declaration
    ; include variable.scm
  )
  (variable_declaration
    ; include variable.scm
  )
])
(export_statement [
  (lexical_declaration
    ; include variable.scm
  )
  (variable_declaration
    ; include variable.scm
  )
])

; Queue.prototype = { push() {} }, at any depth
(assignment_expression
  left: (member_expression object: (_) @owner property: (_) @name)
  right: (object [(method_definition) (pair value: [(function_expression) (arrow_function)])]) @body
  (#match? @owner "^[\\w$.]+$")
  (#set! anywhere)) @definition.variable

; exports.VERSION = 3
(program
  (expression_statement
    (assignment_expression left: (member_expression object: (_) @owner property: (_) @name) right: (_) @body) @definition.variable)
  (#match? @owner "^(module|(module\\.)?exports|[\\w$]+\\.prototype)$"))

; const config = { port: 80, tls: { on: true } }
(variable_declarator value: (object
  ; include object-field.scm
))
(assignment_expression right: (object
  ; include object-field.scm
))
(export_statement value: (object
  ; include object-field.scm
))
(pair value: (object
  ; include object-field.scm
) (#set! parent "field"))
