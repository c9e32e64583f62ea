[(source_file) (block) (statement_list) (field_declaration_list) (const_declaration) (var_spec_list)] @statements

(if_statement consequence: (_) @body) @block.if
(if_statement "else" @clause.else)
[
  (expression_switch_statement "{" @head)
  (type_switch_statement "{" @head)
  (select_statement "{" @head)
] @block.switch
[
  (expression_case ":" @head)
  (type_case ":" @head)
  (communication_case ":" @head)
  (default_case ":" @head)
] @block.case
(for_statement body: (_) @body) @block.loop

[(function_declaration body: (_) @body) (method_declaration body: (_) @body)] @block.function
(func_literal body: (_) @body) @block.callback
