(attribute_declaration) @attached
(lambda_expression) @closure
(template_declaration (_) @wrapped .) @wrapper
(template_declaration [(class_specifier) (struct_specifier) (union_specifier)] @wrapped) @wrapper
(friend_declaration (_) @wrapped .) @wrapper
(linkage_specification body: [(function_definition) (declaration)] @wrapped) @wrapper

; using std::vector;
(using_declaration (qualified_identifier) @name @source) @import

; TEST_CASE("adds an item") {}, whose string a mask turns into underscores
(function_definition
  !type
  declarator: (function_declarator parameters: (parameter_list . (parameter_declaration) @name .))
  body: (_) @body
  (#match? @name "^__+$")) @definition.call

; TEST(Cart, Adds) {}
(function_definition
  !type
  declarator: (function_declarator declarator: (identifier) @name parameters: (parameter_list (parameter_declaration !declarator) @alias .))
  body: (_) @body
  (#match? @name "^[A-Z_]+$")) @definition.function

; int Cart<T>::total() const {}. A constructor's initializers are part of its body.
(function_definition declarator: [
  ; include function-declarator.scm
] (field_initializer_list) @body (#set! qualified)) @definition.function
(function_definition declarator: [
  ; include function-declarator.scm
] body: (_)? @body (#set! qualified)) @definition.function
; Outside a class, the grammar reads `Cart::~Cart() = default;` as an assignment or a variable.
((expression_statement (assignment_expression left: (call_expression function: (_) @name) right: (identifier) @_value)) @definition.function
  (#eq? @_value "default") (#set! qualified))
((declaration declarator: (init_declarator
  declarator: [(function_declarator declarator: (_) @name) (reference_declarator (function_declarator declarator: (_) @name))]
  value: (identifier) @_value)) @definition.function
  (#eq? @_value "default") (#set! qualified))
(declaration declarator: [
  ; include function-declarator.scm
] (#set! qualified) (#set! forward)) @definition.function
(field_declaration declarator: [
  ; include function-declarator.scm
] (#set! qualified)) @definition.method

; auto add = [](int a) {};
(declaration declarator: (init_declarator declarator: (identifier) @name value: (lambda_expression body: (_) @body))) @definition.function

((class_specifier name: (_) @name body: (_) @body) @definition.class (#set! qualified) (#set! fallback))
(namespace_definition name: (_) @name body: (_) @body) @definition.namespace
(alias_declaration name: (_) @name type: (_) @body) @definition.type
(concept_definition name: (_) @name (_) @body .) @definition.type

; include ../c/common.scm

; const int &Cart::limit = 9;
(field_declaration declarator: (reference_declarator (field_identifier) @name)) @definition.field
(declaration declarator: [
  (qualified_identifier) @name
  (init_declarator declarator: [
    (qualified_identifier) @name
    (_ [(identifier) (qualified_identifier)] @name)
  ] value: (_) @body)
] (#set! qualified)) @definition.variable
