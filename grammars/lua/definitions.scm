(comment) @comment
(function_definition) @closure

; local json = require("cjson")
(variable_declaration
  (assignment_statement
    (variable_list . (identifier) @name)
    (expression_list . (function_call name: (identifier) @_require arguments: (arguments . (string) @source)) .))
  (#eq? @_require "require")) @import
(chunk (function_call name: (identifier) @_require arguments: (arguments . (string) @source) (#eq? @_require "require")) @import)

; function Cart.new() end, function Cart:total() end
(function_declaration
  name: [(identifier) @name (dot_index_expression table: (_) @owner field: (_) @name)]
  body: (_)? @body) @definition.function
(function_declaration name: (method_index_expression table: (_) @owner method: (_) @name) body: (_)? @body) @definition.method

; Cart.clear = function() end, { open = function() end }
(assignment_statement
  (variable_list . [
    (identifier) @name
    (dot_index_expression table: (_) @owner field: (_) @name)
    (bracket_index_expression table: (_) @owner field: (string) @name)
  ])
  (expression_list . (function_definition body: (_)? @body))) @definition.function
(field name: [(identifier) (string)] @name value: (function_definition body: (_)? @body)) @definition.method

; it("adds an item", function() end)
(function_call arguments: (arguments . (string) @name . (function_definition))) @definition.call

(variable_declaration (assignment_statement (variable_list name: (identifier) @name) (expression_list) @body)) @definition.variable
(variable_declaration (variable_list name: (identifier) @name)) @definition.variable
(chunk
  (assignment_statement
    (variable_list name: [(identifier) @name (dot_index_expression table: (_) @owner field: (_) @name)])
    (expression_list) @body) @definition.variable)
