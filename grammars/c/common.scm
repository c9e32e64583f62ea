; What C and C++ share.

(comment) @comment
(preproc_include path: (_) @source) @import

; const char *total(int n) {}
(function_definition declarator: [
  ; include function-declarator.scm
] body: (_) @body) @definition.function

; int total(int n);
(declaration declarator: [
  ; include function-declarator.scm
] (#set! forward)) @definition.function

; #define MAX(a, b) ..., and #define RATE 20
(preproc_function_def name: (_) @name value: (_)? @body) @definition.macro
(preproc_def name: (_) @name value: (_) @body) @definition.variable

; typedef struct cart {} Cart;
(type_definition type: [(struct_specifier body: (_) @body) (union_specifier body: (_) @body)] declarator: [
  (type_identifier) @name
  (pointer_declarator declarator: (type_identifier) @name)
]) @definition.struct
(type_definition type: (enum_specifier body: (_) @body) declarator: (type_identifier) @name) @definition.enum
(type_definition declarator: [
  ; include data-declarator.scm
  (function_declarator declarator: (parenthesized_declarator (type_identifier) @name))
  (pointer_declarator declarator: (function_declarator declarator: (parenthesized_declarator (type_identifier) @name)))
] (#match? @name "^\\w+$")) @definition.type

([(struct_specifier name: (_) @name body: (_) @body) (union_specifier name: (_) @name body: (_) @body)] @definition.struct
  (#set! qualified) (#set! fallback))
((enum_specifier name: (_) @name body: (_) @body) @definition.enum (#set! qualified) (#set! fallback))
((enum_specifier "enum" @name !name body: (_) @body) @definition.enum (#set! name "enum") (#set! fallback))
(enumerator name: (_) @name) @definition.field
(field_declaration declarator: [
  ; include data-declarator.scm
] (#match? @name "^\\w+$")) @definition.field

; static struct cart { int n; } shared;
(declaration type: [(struct_specifier body: (_) @body) (enum_specifier body: (_) @body)] declarator: [
  ; include data-declarator.scm
] (#match? @name "^\\w+$")) @definition.variable
; static const char *names[] = {};
(declaration declarator: (init_declarator declarator: [
  ; include data-declarator.scm
] value: (_) @body) (#match? @name "^\\w+$")) @definition.variable
(declaration declarator: [
  ; include data-declarator.scm
] (#match? @name "^\\w+$")) @definition.variable
