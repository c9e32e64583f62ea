(comment) @comment
(attribute_list) @attached
[(anonymous_function) (arrow_function)] @closure

; use Shop\Cart; use Shop\{Line, Item as Product};
(namespace_use_declaration (namespace_use_clause . [(name) @source (qualified_name prefix: (namespace_name) @source)])) @import
(namespace_use_declaration (namespace_use_clause (_) @name .)) @import
(namespace_use_declaration (namespace_name) @source body: (namespace_use_group (namespace_use_clause (_) @name .))) @import

(namespace_definition name: (_) @name body: (_) @body) @definition.namespace
((namespace_definition name: (_) @name !body) @definition.namespace (#set! rest))
(class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(trait_declaration name: (_) @name body: (_) @body) @definition.trait
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(function_definition name: (_) @name body: (_) @body) @definition.function
(method_declaration name: (_) @name body: (_)? @body) @definition.method

; $format = function ($n) {};
(assignment_expression left: (variable_name) @name right: [(anonymous_function body: (_) @body) (arrow_function body: (_) @body)]) @definition.function

; Route::get('/health', function () {});
([
  (function_call_expression function: (_) @_callee arguments: (arguments . (argument [(string) (encapsed_string)] @name) (argument [(anonymous_function) (arrow_function)])))
  (scoped_call_expression name: (_) @_callee arguments: (arguments . (argument [(string) (encapsed_string)] @name) (argument [(anonymous_function) (arrow_function)])))
] @definition.call (#not-match? @_callee "^preg_"))
(member_call_expression name: (_) @start arguments: (arguments . (argument [(string) (encapsed_string)] @name) (argument [(anonymous_function) (arrow_function)]))) @definition.call

(const_declaration (const_element . (name) @name (_) @body)) @definition.variable
(property_declaration (property_element name: (variable_name (name) @name) default_value: (_)? @body)) @definition.field
(enum_case name: (_) @name) @definition.field
