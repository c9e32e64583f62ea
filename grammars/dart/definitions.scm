[(comment) (documentation_comment)] @comment
(annotation) @attached
(function_expression) @closure

; import 'dart:math' as math; import 'item.dart' show Item;
(import_or_export (library_import (import_specification (configurable_uri) @source (identifier) @name))) @import
(import_or_export (library_import (import_specification (configurable_uri) @source (combinator "show" (identifier) @name)))) @import
(import_or_export [(library_import (import_specification (configurable_uri) @source)) (library_export (configurable_uri) @source)]) @import
(part_directive (uri) @source) @import

(class_definition name: (_) @name body: (_) @body) @definition.class
(class_definition (mixin_application_class . (identifier) @name)) @definition.class
(mixin_declaration (identifier) @name (class_body) @body) @definition.trait
(extension_declaration name: (_) @name body: (_) @body) @definition.class
(extension_declaration !name class: (type_identifier) @name body: (_) @body) @definition.impl
(extension_type_declaration name: (_) @name body: (_) @body) @definition.class
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_constant name: (_) @name) @definition.field
(type_alias (type_identifier) @name . [(type_parameters) "=" (formal_parameter_list)]) @definition.type

; A body is its signature's next sibling, not its child.
(_
  (method_signature
    ; include signature.scm
    (initializers)? @body) @start
  .
  (function_body) @body @definition.function)
(program
  [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)] @start
  .
  (function_body) @body @definition.function)
(lambda_expression parameters: (function_signature name: (_) @name) body: (_) @body) @definition.function
(declaration
  ; include signature.scm
  (initializers)? @body) @definition.function
(program
  [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)] @definition.function
  .
  ";")

; test('adds an item', () {})
(expression_statement
  (selector (argument_part (arguments . (argument . (string_literal) @name .) . (argument (function_expression)))))) @definition.call

; At the top level, `keywords` in language.json adds the type, which is a sibling too.
(declaration (_ [(static_final_declaration . (identifier) @name "=" @body) (initialized_identifier . (identifier) @name "="? @body)])) @definition.variable
(program (static_final_declaration_list (static_final_declaration . (identifier) @name "=" @body)) @definition.variable)
(program (initialized_identifier_list (initialized_identifier . (identifier) @name "="? @body)) @definition.variable)
